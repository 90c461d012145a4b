package electsim.algorithms.raft;

import electsim.algorithms.raft.election.ElectionTimer;
import electsim.core.api.Context;

/** All of a node's clockwork: when it stands, and as leader when it beats and gives up. */
interface Timing extends ElectionTimer {
  /** A timing's settings. */
  interface Policy {
    Timing create(Context context, RaftNode node);

    /** The longest gap between an idle leader's messages. */
    long heartbeatNanos();

    /** The least silence that a follower takes for a failure. */
    long shortestTimeoutNanos();

    /** The typical such silence. */
    long detectionNanos();

    /** How long after a constructed start the leader has sent something to every follower. */
    default long firstHeartbeatNanos() {
      return 0;
    }
  }

  /** The process has started. */
  void boot();

  /**
   * Takes up a follower's timers in mid-stride.
   *
   * @param graceNanos extra patience, since no heartbeat is on its way yet
   */
  void settleAsFollower(long graceNanos);

  /** Takes up a leader's timers in mid-stride. */
  void settleAsLeader();

  /** A sync that blocked the node has finished. */
  default void onUnblocked() {}

  default void onShutdown(Runnable exit) {
    exit.run();
  }
}
