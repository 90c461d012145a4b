package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Acks;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Reply;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.opensearch.Messages.Commit;
import electsim.algorithms.opensearch.Messages.Publish;
import electsim.algorithms.opensearch.Messages.PublishReply;
import electsim.core.api.Timer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The sending of one state to every member, the leader among them. A quorum's acceptance commits
 * it, and those who have accepted it are then told to apply it. It ends when all have applied it or
 * failed, or at {@code publish.timeout}.
 */
final class Publication {
  private enum Step {
    SENT,
    ACCEPTED,
    TOLD_TO_APPLY,
    APPLIED,
    FAILED
  }

  private final Coordinator node;
  private final Leader leader;
  private final ClusterState state;
  private final Acks acks;
  private final Consumer<Boolean> onEnd;
  private final Map<Peer, Step> steps = new LinkedHashMap<>();
  private final Set<Voter> accepted = new HashSet<>();
  private final Timer timeout;
  private int unfinished;
  private boolean committed;
  private boolean cancelled;
  private boolean ended;

  /** Makes one whose end tells whether the leader has a committed state to apply. */
  Publication(
      Coordinator node, Leader leader, ClusterState state, Acks acks, Consumer<Boolean> onEnd) {
    this.node = node;
    this.leader = leader;
    this.state = state;
    this.acks = acks;
    this.onEnd = onEnd;
    this.timeout = node.context.timer("publish.timeout", () -> node.store.locked(this::cancel));
  }

  /** A member that is found faulty after this moment still holds the publication up. */
  void start() {
    state.members().forEach(member -> steps.put(member, Step.SENT));
    unfinished = steps.size();
    acks.expect(unfinished);
    timeout.start(node.config.publishTimeoutNanos());
    fail(leader.followers::isFaulty);
    Stream.concat(
            state.members().eligible().stream(),
            state.members().stream().filter(member -> !member.eligible()))
        .filter(member -> steps.get(member) == Step.SENT && !isPassedOver(member))
        .forEach(this::send);
    fail(this::isPassedOver);
  }

  private void fail(Predicate<Peer> which) {
    at(Step.SENT).stream().filter(which).forEach(member -> finish(member, Step.FAILED));
    failIfHopeless();
  }

  /** A voting-only leader only passes its state to the nodes that can lead in its place. */
  private boolean isPassedOver(Peer member) {
    return node.config.votingOnly() && !node.canLead(member.address());
  }

  private void send(Peer member) {
    node.transport.call(
        member,
        call -> new Publish(call, node.self, state, acks.newBytes()),
        Transport.NO_TIMEOUT,
        reply -> node.store.locked(() -> onAnswer(member, reply)));
  }

  private void onAnswer(Peer member, Reply reply) {
    if (steps.get(member) != Step.SENT) {
      return;
    }
    if (!(reply instanceof PublishReply answer && answer.isOk()) || node.config.votingOnly()) {
      finish(member, Step.FAILED);
      failIfHopeless();
      return;
    }
    leader.seating.onAccepted(member, answer.vote());
    steps.put(member, Step.ACCEPTED);
    accepted.add(Voter.of(member));
    if (committed) {
      tellToApply(member);
    } else if (state.voting().isQuorum(accepted)) {
      committed = true;
      node.context.report().ready();
      at(Step.ACCEPTED).forEach(this::tellToApply);
    }
  }

  private void tellToApply(Peer member) {
    steps.put(member, Step.TOLD_TO_APPLY);
    node.transport.call(
        member,
        call -> new Commit(call, node.self, state.stamp()),
        Transport.NO_TIMEOUT,
        reply ->
            node.store.locked(
                () -> {
                  finish(member, reply.isOk() ? Step.APPLIED : Step.FAILED);
                  endIfDone();
                }));
  }

  private void finish(Peer member, Step step) {
    steps.put(member, step);
    unfinished--;
    if (step == Step.APPLIED) {
      leader.followers.onApplied(member, state.version());
    }
    if (!member.equals(node.self)) {
      acks.onAnswer(step == Step.APPLIED);
    }
  }

  private void failIfHopeless() {
    Set<Voter> possible = new HashSet<>(accepted);
    at(Step.SENT).forEach(member -> possible.add(Voter.of(member)));
    if (committed || state.voting().isQuorum(possible)) {
      endIfDone();
    } else {
      cancel();
    }
  }

  /** Stops waiting. A state that is committed stays so, and late members are still told. */
  void cancel() {
    cancelled = true;
    if (!committed) {
      steps.replaceAll((member, step) -> Step.FAILED);
    }
    endIfDone();
  }

  private void endIfDone() {
    Step own = steps.get(node.self);
    if (!ended && (cancelled || unfinished == 0) && (own == Step.APPLIED || own == Step.FAILED)) {
      ended = true;
      timeout.cancel();
      onEnd.accept(own == Step.APPLIED);
    }
  }

  /** The members that have applied the state. */
  List<Peer> completed() {
    return at(Step.APPLIED);
  }

  private List<Peer> at(Step step) {
    return steps.keySet().stream().filter(member -> steps.get(member) == step).toList();
  }
}
