package electsim.algorithms.zen;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.zen.Messages.Commit;
import electsim.algorithms.zen.Messages.CommitReply;
import electsim.algorithms.zen.Messages.MasterPing;
import electsim.algorithms.zen.Messages.Publish;
import electsim.algorithms.zen.Messages.PublishReply;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a node does with another's states: accepts them, watches their master, and loses it. */
final class Follower {
  private static final int MOST_QUEUED = 25;

  private final ZenNode node;

  /** The states that have been received but not yet applied, oldest first. */
  private final Deque<ClusterState> queued = new ArrayDeque<>();

  private @Nullable Watch watch;

  Follower(ZenNode node) {
    this.node = node;
  }

  void onPublish(Channel from, Publish publish) {
    ClusterState state = publish.state();
    if (node.config.since5()) {
      boolean accepted = accepts(publish.master(), state);
      if (accepted) {
        queue(state);
      }
      from.send(new PublishReply(publish.call(), accepted ? Status.OK : Status.REFUSED));
    } else if (node.isMaster()) {
      node.thread.submit(
          Priority.URGENT,
          () -> {
            node.master.meetRival(publish.master(), state.version());
            from.send(new PublishReply(publish.call(), Status.REFUSED));
          });
    } else {
      queue(state);
      node.thread.submit(Priority.URGENT, () -> applyAtOnce(from, publish));
    }
  }

  private void queue(ClusterState state) {
    queued.add(state);
    if (queued.size() > MOST_QUEUED) {
      queued.removeFirst();
    }
  }

  /** Takes a master's newest queued state up to a version, and drops its older ones. */
  private @Nullable ClusterState dequeue(Peer master, long version) {
    Predicate<ClusterState> due = state -> state.isLedBy(master) && state.version() <= version;
    ClusterState newest = queued.stream().filter(due).reduce((older, newer) -> newer).orElse(null);
    queued.removeIf(due);
    return newest;
  }

  /**
   * Version 2.4 has no commit. It dials the master and each new member, and then applies and
   * stores.
   */
  private void applyAtOnce(Channel from, Publish publish) {
    Peer master = publish.master();
    ClusterState state = dequeue(master, Long.MAX_VALUE);
    if (state == null || !accepts(master, state)) {
      from.send(new PublishReply(publish.call(), Status.REFUSED));
      return;
    }
    List<Peer> toDial =
        state.members().stream()
            .filter(member -> member.equals(master) || !node.state().lists(member))
            .filter(member -> !node.transport.isConnected(member))
            .toList();
    node.thread.block();
    dialInTurn(
        toDial.iterator(),
        () -> {
          adopt(master, state);
          if (!node.transport.isConnected(master)) {
            onDisconnect(master);
          }
          node.store(
              () -> {
                from.send(new PublishReply(publish.call(), Status.OK));
                node.thread.unblock();
              });
        });
  }

  private void dialInTurn(Iterator<Peer> peers, Runnable then) {
    if (peers.hasNext()) {
      node.transport.connect(peers.next(), () -> dialInTurn(peers, then));
    } else {
      then.run();
    }
  }

  /** The reply waits for a dial to every member, so a vanished address holds the master up. */
  void onCommit(Channel from, Commit commit) {
    ClusterState state = dequeue(commit.master(), commit.version());
    if (state == null || state.version() != commit.version()) {
      node.note(() -> "refuses to commit version " + commit.version() + ": it has no such state");
      from.send(new CommitReply(commit.call(), Status.REFUSED));
      return;
    }
    if (accepts(commit.master(), state)) {
      adopt(commit.master(), state);
      Runnable confirm = () -> from.send(new CommitReply(commit.call(), Status.OK));
      node.transport.connectAll(state.members().stream().toList(), () -> node.store(confirm));
    } else {
      node.master.meetRival(commit.master(), state.version());
      from.send(new CommitReply(commit.call(), Status.REFUSED));
    }
  }

  /** A node without a master takes any state that lists it, even one older than its own. */
  private boolean accepts(Peer master, ClusterState state) {
    ClusterState own = node.state();
    if (!state.lists(node.self)) {
      return refuse(state, "it is not listed");
    }
    if (own.master() == null) {
      return true;
    }
    if (!own.isLedBy(master)) {
      return refuse(state, "its master is " + own.master());
    }
    return state.version() > own.version() || refuse(state, "it has version " + own.version());
  }

  private boolean refuse(ClusterState state, String reason) {
    node.note(() -> "refuses " + state + ": " + reason);
    return false;
  }

  private void adopt(Peer master, ClusterState state) {
    if (watch == null || !watch.peer().equals(master)) {
      watch(master, node.config.detection().intervalNanos());
    }
    node.apply(state);
    node.reportCommitted();
  }

  void watch(Peer master, long firstPingNanos) {
    stopWatching();
    watch =
        new Watch(
            node,
            master,
            firstPingNanos,
            call -> new MasterPing(call, node.self, master),
            reason -> {
              stopWatching();
              loseMaster(master, reason);
            });
  }

  void stopWatching() {
    if (watch != null) {
      watch.stop();
      watch = null;
    }
  }

  void onDisconnect(Peer peer) {
    if (watch != null && watch.peer().equals(peer)) {
      watch.onDisconnect();
    }
  }

  /** From 5.x on the lost master stays a member, and so holds up its successor's publication. */
  void loseMaster(Peer master, String reason) {
    node.change(
        Priority.IMMEDIATE,
        () -> {
          if (node.state().isLedBy(master)) {
            queued.clear();
            if (!node.config.since5()) {
              node.apply(node.state().without(List.of(master)));
            }
            node.rejoin("master " + master + " left (" + reason + ")");
          }
        });
  }
}
