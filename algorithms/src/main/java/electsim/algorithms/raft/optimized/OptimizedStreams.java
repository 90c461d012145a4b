package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Transport;
import electsim.algorithms.raft.plain.Pipeline;
import electsim.core.api.Context;
import electsim.core.api.Message;

/**
 * Plain Raft's transport, with batching and the accelerated heartbeat as the switches have them.
 */
final class OptimizedStreams implements Transport {
  private final Optimizations switches;
  private final Batcher batcher;

  OptimizedStreams(Context context, Optimizations switches) {
    this.switches = switches;
    this.batcher = new Batcher(context, switches.batchWindowNanos(), context::send);
  }

  @Override
  public void send(int to, Message message) {
    if (!switches.batching() || message.isHeartbeat() || message instanceof Message.Election) {
      batcher.sendNow(to, message);
    } else {
      batcher.send(to, message);
    }
  }

  @Override
  public Replicator replicator(Leader leader, int follower) {
    return switches.acceleratedHeartbeat()
        ? new AcceleratedPipeline(leader, follower)
        : new Pipeline(leader, follower);
  }
}
