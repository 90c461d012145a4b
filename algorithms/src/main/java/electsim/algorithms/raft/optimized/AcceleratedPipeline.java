package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.plain.Pipeline;

/** Entries sent lately stand in for a heartbeat, and entries still owed ride on one. */
final class AcceleratedPipeline extends Pipeline {
  private long sentEntriesNanos = Long.MIN_VALUE;

  AcceleratedPipeline(Leader leader, int follower) {
    super(leader, follower);
  }

  @Override
  public void beat() {
    long latelyNanos = node.context().nowNanos() - node.rules().timing().heartbeatNanos() / 2;
    if (sentEntriesNanos > latelyNanos) {
      return;
    }
    if (hasEntriesToSend()) {
      sendEntries();
    } else {
      super.beat();
    }
  }

  @Override
  protected void sendEntries() {
    super.sendEntries();
    sentEntriesNanos = node.context().nowNanos();
  }
}
