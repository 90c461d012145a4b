package electsim.algorithms.zookeeper;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.raft.optimized.Batcher;
import electsim.algorithms.raft.optimized.DelayedRetry;
import electsim.algorithms.raft.optimized.Optimizations;
import electsim.algorithms.raft.optimized.Optimizations.Pruning;
import org.jspecify.annotations.Nullable;

/**
 * Decides to whom FastLeaderElection's notifications go, and when. That is to every voter and at
 * once, unless pruning, batching or delayed retry is switched on.
 */
final class Notifier {
  private final Server server;
  private final ElectionTransport transport;
  private final Optimizations switches;
  private final @Nullable Batcher batcher;
  private int pruned = NOBODY;
  private long retryDelayNanos;

  Notifier(Server server, ElectionTransport transport) {
    this.server = server;
    this.transport = transport;
    this.switches = server.ensemble().switches();
    this.batcher =
        switches.batching()
            ? new Batcher(
                server.context(),
                switches.batchWindowNanos(),
                (to, newest) -> transport.send(to, (Notification) newest))
            : null;
  }

  void onLeaderLost(int leader) {
    pruned = switches.pruning() == Pruning.ON && leader != server.id() ? leader : NOBODY;
    if (switches.delayedRetry() && server.isVoter()) {
      int rank = DelayedRetry.rank(server.members().voters(), leader, server.id());
      retryDelayNanos = rank * switches.retryStepNanos();
    }
  }

  /** What delayed retry adds to this server's wait before it sends its vote again. */
  long retryDelayNanos() {
    return retryDelayNanos;
  }

  /** A lost leader that speaks is alive after all, and gets the vote that it was spared. */
  void onHeardFrom(int voter, Notification proposal) {
    if (voter == pruned) {
      stopPruning();
      send(voter, proposal);
    }
  }

  void stopPruning() {
    pruned = NOBODY;
  }

  /** Sends to this server too, whose own vote counts only once it has come back. */
  void broadcast(Notification proposal) {
    // Literal pruning tells only those in a higher round, and a server joins any that it hears of.
    boolean onlyItself = switches.pruning() == Pruning.LITERAL;
    Notification stamped = proposal.under(server.view().active());
    for (int voter : server.members().voters()) {
      if (onlyItself ? voter == server.id() : voter != pruned) {
        send(voter, stamped);
      }
    }
  }

  void send(int to, Notification unsent) {
    Notification notification = unsent.under(server.view().active());
    if (batcher == null || to == server.id()) {
      transport.send(to, notification);
    } else {
      batcher.replace(to, notification);
    }
  }
}
