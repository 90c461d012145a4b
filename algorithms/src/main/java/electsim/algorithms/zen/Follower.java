package electsim.algorithms.zen;

import electsim.algorithms.zen.Messages.Commit;
import electsim.algorithms.zen.Messages.CommitReply;
import electsim.algorithms.zen.Messages.MasterPing;
import electsim.algorithms.zen.Messages.Publish;
import electsim.algorithms.zen.Messages.PublishReply;
import electsim.algorithms.zen.Messages.Status;
import electsim.algorithms.zen.StateThread.Priority;
import electsim.core.api.Connection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a node does with another's states: accepts them, watches their master, and loses it. */
final class Follower {
  private final ZenNode node;

  /** The last state from each master that has been received but not yet applied. */
  private final Map<Peer, ClusterState> queued = new HashMap<>();

  private @Nullable Watch watch;

  Follower(ZenNode node) {
    this.node = node;
  }

  /**
   * Follows a master of long standing. The phase of its pings dates from when it adopted that
   * master, so followers that got the same publication are nearly in step.
   */
  void settle(ClusterState state, Peer master) {
    long adoptedNanos =
        node.cluster.roundTripNanos(master.address(), node.self.address()) / 2
            + node.config.adoptionLag().sample(node.context.random());
    node.apply(state);
    watch(master, adoptedNanos % node.config.detection().intervalNanos());
  }

  void onPublish(Connection from, Publish publish) {
    ClusterState state = publish.state();
    if (node.config.since5()) {
      boolean accepted = accepts(publish.master(), state);
      if (accepted) {
        queued.put(publish.master(), state);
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
      queued.put(publish.master(), state);
      node.thread.submit(Priority.URGENT, () -> applyAtOnce(from, publish));
    }
  }

  /** Version 2.4 has no commit. It dials the master and each new member, and then applies. */
  private void applyAtOnce(Connection from, Publish publish) {
    Peer master = publish.master();
    ClusterState state = queued.remove(master);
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
          from.send(new PublishReply(publish.call(), Status.OK));
          node.thread.unblock();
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
  void onCommit(Connection from, Commit commit) {
    ClusterState state = queued.get(commit.master());
    if (state == null || state.version() != commit.version()) {
      node.note(() -> "refuses to commit version " + commit.version() + ": it has no such state");
      from.send(new CommitReply(commit.call(), Status.REFUSED));
      return;
    }
    queued.remove(commit.master());
    if (accepts(commit.master(), state)) {
      adopt(commit.master(), state);
      node.transport.connectAll(
          state.members(), () -> from.send(new CommitReply(commit.call(), Status.OK)));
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
  }

  private void watch(Peer master, long firstPingNanos) {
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
