package electsim.algorithms.raft;

import electsim.algorithms.raft.election.ElectionTimer;

/**
 * All of one node's timers: when it stands for election and, while it leads, when it sends
 * heartbeats and when it steps down. It may keep state, since each node has its own.
 */
public interface Timing extends ElectionTimer {
  /** A timing's settings. */
  interface Policy {
    /** Makes a node's timing. The node is not yet whole: keep it, and use only its context. */
    Timing create(RaftNode node);

    /** The longest gap between an idle leader's messages. */
    long heartbeatNanos();

    /** The least silence that a follower takes for a failure. */
    long shortestTimeoutNanos();

    /** The typical such silence. */
    long detectionNanos();

    /** How long after a constructed start every follower has answered the leader. */
    default long firstAnswerNanos(long roundTripNanos) {
      return roundTripNanos;
    }
  }

  /** The process has started. */
  void boot();

  /** The node has won, and is about to send its first appends. */
  default void lead(Leader leader) {}

  /**
   * Takes up a follower's timers in mid-stride, for a stable start.
   *
   * @param graceNanos extra patience, since no heartbeat is on its way yet
   */
  void settleAsFollower(long graceNanos);

  /**
   * Takes up a leader's timers in mid-stride, for a stable start.
   *
   * @param graceNanos how long it may be until its first heartbeats are answered
   */
  void settleAsLeader(Leader leader, long graceNanos);

  /** The leader has begun to hand over. It gives that up after an election timeout. */
  default void onHandOver(Leader leader) {
    leader.handOver().abandonAfter(leader.node().rules().timing().shortestTimeoutNanos());
  }
}
