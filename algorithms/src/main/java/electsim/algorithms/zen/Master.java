package electsim.algorithms.zen;

import static electsim.core.api.Reporter.NO_TERM;

import electsim.algorithms.elastic.Acks;
import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.elastic.Update;
import electsim.algorithms.zen.Messages.Join;
import electsim.algorithms.zen.Messages.JoinReply;
import electsim.algorithms.zen.Messages.MasterPing;
import electsim.algorithms.zen.Messages.MasterPingReply;
import electsim.algorithms.zen.Messages.MemberPing;
import electsim.algorithms.zen.Messages.MemberPingReply;
import electsim.algorithms.zen.Messages.Rejoin;
import electsim.algorithms.zen.Messages.ValidateJoin;
import electsim.algorithms.zen.Publication.Outcome;
import electsim.core.api.Log;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a node does as master, or on the way there: takes joins, removes members, publishes, and
 * meets rivals. It applies each state last of all, so until its first publication ends it still
 * tells others that it has no master.
 */
final class Master {
  /** A join is a vote without a term. It counts even after its sender has given up or died. */
  private record HeldJoin(Peer joiner, Channel from, long call) {
    void answer(Status status) {
      from.send(new JoinReply(call, status));
    }
  }

  private final ZenNode node;
  private final List<HeldJoin> joins = new ArrayList<>();
  private final List<Peer> leavers = new ArrayList<>();
  private final Map<Peer, Watch> watches = new LinkedHashMap<>();
  private final Gateway gateway;
  private int rivalPings;

  Master(ZenNode node) {
    this.node = node;
    this.gateway = new Gateway(node);
  }

  /** Dials back and asks the joiner to validate, which costs one more round trip. */
  void onJoin(Channel from, Join join) {
    HeldJoin held = new HeldJoin(join.joiner(), from, join.call());
    node.transport.connect(
        held.joiner(),
        () ->
            node.transport.call(
                held.joiner(),
                ValidateJoin::new,
                node.config.joining().timeoutNanos(),
                reply -> onValidated(held, reply.status())));
  }

  private void onValidated(HeldJoin join, Status status) {
    if (status != Status.OK) {
      node.note(() -> "refuses the join of " + join.joiner() + ": its validation ended " + status);
      join.answer(Status.REFUSED);
      return;
    }
    joins.add(join);
    if (node.search.holdsJoins()) {
      node.search.countJoins();
    } else {
      answerJoins();
    }
  }

  long eligibleJoiners() {
    return joins.stream().map(HeldJoin::joiner).filter(Peer::eligible).distinct().count();
  }

  /** Admits the joiners if this node is master by then, and otherwise refuses them. */
  void answerJoins() {
    if (!joins.isEmpty()) {
      node.thread.submit(Priority.URGENT, this::admitOrRefuse);
    }
  }

  private void admitOrRefuse() {
    if (!node.isMaster()) {
      takeJoins().forEach(join -> join.answer(Status.NOT_MASTER));
    } else if (!joins.isEmpty()) {
      admit(node.state(), () -> {});
    }
  }

  /** Wins, unless it has accepted a master meanwhile. It keeps its old members, dead or alive. */
  void takeOffice(Runnable whenDecided) {
    node.thread.submit(
        Priority.IMMEDIATE,
        () -> {
          if (node.state().master() != null) {
            whenDecided.run();
            return;
          }
          ClusterState state = node.state().ledBy(node.self);
          claim(state);
          admit(state, whenDecided);
        });
  }

  /** A master that has yet to recover the metadata is not ready. */
  void claim(ClusterState state) {
    node.reportMembership(state.members().with(joins.stream().map(HeldJoin::joiner).toList()));
    node.context.report().winPending(NO_TERM);
    if (state.metadata() != null) {
      node.context.report().ready();
    }
  }

  private void admit(ClusterState state, Runnable then) {
    List<HeldJoin> admitted = takeJoins();
    publish(
        state.with(admitted.stream().map(HeldJoin::joiner).toList()),
        Acks.NOBODY,
        () -> {
          admitted.forEach(join -> join.answer(node.isMaster() ? Status.OK : Status.REFUSED));
          then.run();
        });
  }

  private List<HeldJoin> takeJoins() {
    List<HeldJoin> taken = List.copyOf(joins);
    joins.clear();
    return taken;
  }

  /** Removes a member that left or failed. */
  void remove(Peer member, String reason) {
    if (node.isMaster()) {
      node.note(() -> "will remove " + member + ": " + reason);
      leavers.add(member);
      node.thread.submit(Priority.IMMEDIATE, this::removeLeavers);
    }
  }

  /** This is the only check of the quorum that a 2.4 master ever makes: there is no lease. */
  private void removeLeavers() {
    ClusterState rest = node.state().without(leavers);
    leavers.clear();
    if (!node.isMaster() || rest.members().size() == node.state().members().size()) {
      return;
    }
    if (rest.eligibleMembers() >= node.config.minimumMasterNodes()) {
      publish(rest, Acks.NOBODY, () -> {});
      return;
    }
    if (!node.config.since5()) {
      node.apply(rest);
    }
    node.rejoin("not enough master nodes");
  }

  /** Publishes the writes that are waiting. Each update raises the metadata's version by one. */
  void publishWrites() {
    Log metadata = node.state().metadata();
    if (node.isMaster() && metadata != null) {
      Update update = node.writes.take(metadata, metadata.lastTerm() + 1);
      if (update != null) {
        publish(node.state().holding(update.metadata()), update, () -> {});
      }
    }
  }

  /** Publishes a change as the next version, and keeps the thread until it has applied it. */
  @SuppressWarnings("ReferenceEquality") // Any change of state makes a new object.
  void publish(ClusterState changed, Acks acks, Runnable then) {
    ClusterState before = node.state();
    ClusterState state = changed.next();
    node.thread.block();
    if (!node.config.since5()) {
      watchMembers(state);
    }
    Runnable finish =
        () -> {
          then.run();
          node.thread.unblock();
        };
    Consumer<Outcome> onEnd =
        outcome -> {
          if (outcome == Outcome.FAILED) {
            node.rejoin("it could not commit " + state);
          }
          // From 5.x on, a rival can also depose a master in mid-publication.
          if (node.state() != before) {
            acks.onFailedToCommit();
            finish.run();
          } else {
            applyLast(state, outcome, acks, finish);
          }
        };
    new Publication(node, state, acks, onEnd).start();
  }

  private void applyLast(ClusterState state, Outcome outcome, Acks acks, Runnable then) {
    apply(state);
    if (outcome == Outcome.COMMITTED) {
      node.reportCommitted();
    }
    Runnable onStored =
        () -> {
          acks.onAnswer(true);
          gateway.onMasterApplied();
          then.run();
        };
    List<Peer> toDial = node.config.since5() ? state.members().stream().toList() : List.of();
    node.transport.connectAll(toDial, () -> node.store(onStored));
  }

  /** Applies a state of its own. */
  void apply(ClusterState state) {
    if (node.state().metadata() == null && state.metadata() != null) {
      node.context.report().ready();
    }
    node.apply(state);
    watchMembers(state);
  }

  private void watchMembers(ClusterState state) {
    for (Watch watch : List.copyOf(watches.values())) {
      if (!state.lists(watch.peer())) {
        watch.stop();
        watches.remove(watch.peer());
      }
    }
    for (Peer member : state.members()) {
      if (!member.equals(node.self)) {
        watches.computeIfAbsent(member, this::watch);
      }
    }
  }

  private Watch watch(Peer member) {
    return new Watch(
        node,
        member,
        0,
        call -> new MemberPing(call, node.self, member, versionInPings()),
        reason -> {
          watches.remove(member);
          remove(member, reason);
        });
  }

  /** Version 2.4 never fills this in, so of two masters the one that is pinged always wins. */
  private long versionInPings() {
    return node.config.since5() ? node.state().version() : ClusterState.UNPUBLISHED;
  }

  void stopWatching() {
    watches.values().forEach(Watch::stop);
    watches.clear();
  }

  void onDisconnect(Peer peer) {
    Watch watch = watches.get(peer);
    if (watch != null) {
      watch.onDisconnect();
    }
  }

  /** A doubtful ping is answered only after the state changes that are under way. */
  void onMasterPing(Channel from, MasterPing ping) {
    Runnable answer =
        () -> {
          Status verdict = verdictOn(ping);
          if (verdict != Status.OK) {
            node.note(() -> "refuses the ping of " + ping.follower() + ": " + objectionTo(ping));
          }
          from.send(new MasterPingReply(ping.call(), verdict));
        };
    if (!ping.master().equals(node.self) || verdictOn(ping) == Status.OK) {
      answer.run();
    } else {
      node.thread.submit(Priority.NORMAL, answer);
    }
  }

  private Status verdictOn(MasterPing ping) {
    if (!ping.master().equals(node.self)) {
      return Status.REFUSED;
    }
    if (!node.isMaster()) {
      return Status.NOT_MASTER;
    }
    return node.state().lists(ping.follower()) ? Status.OK : Status.REFUSED;
  }

  private String objectionTo(MasterPing ping) {
    if (!ping.master().equals(node.self)) {
      return "it was meant for an earlier process";
    }
    return node.isMaster() ? "it is not a member" : "this node is not master";
  }

  /** A node answers any master that has its id right, whomever it follows. Only a rival objects. */
  void onMemberPing(Channel from, MemberPing ping) {
    boolean addressed = ping.member().equals(node.self);
    from.send(new MemberPingReply(ping.call(), addressed ? Status.OK : Status.REFUSED));
    if (!addressed) {
      node.note(
          () -> "refuses the ping of " + ping.master() + ": it was meant for an earlier process");
      return;
    }
    rivalPings = node.isMaster() ? rivalPings + 1 : 0;
    if (rivalPings >= node.config.maxRivalPings()) {
      node.change(
          Priority.IMMEDIATE,
          () -> {
            rivalPings = 0;
            meetRival(ping.master(), ping.version());
          });
    }
  }

  /** Yields to a strictly newer state, and otherwise orders the rival out of office. */
  void meetRival(Peer rival, long version) {
    if (!node.isMaster()) {
      return;
    }
    if (version > node.state().version()) {
      node.rejoin("master " + rival + " has a newer state");
    } else {
      node.transport.connect(rival, () -> node.transport.send(rival, new Rejoin(node.self)));
    }
  }
}
