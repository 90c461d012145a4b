package electsim.algorithms.raft;

import electsim.algorithms.raft.election.ElectionRules;
import electsim.algorithms.raft.election.Optimizations;
import electsim.core.api.Cluster;

/**
 * Everything that tells one Raft from another, for one node.
 *
 * @param holdNanos how long a request may wait for a leader to be known; 0 to refuse it at once
 */
record RaftRules(
    ElectionRules election,
    Timing.Policy timing,
    DiskUse diskUse,
    Routing routing,
    long holdNanos,
    Optimizations switches) {

  /** What waits while the log is being synced. */
  enum DiskUse {
    /** A leader syncs while it replicates. */
    PARALLEL,
    /** As {@link #PARALLEL}, but one loop syncs, sends and ticks, so a sync stops all three. */
    BLOCKING,
    /** A leader syncs before it replicates, and sends heartbeats meanwhile. */
    WRITE_FIRST
  }

  /** What a follower does with a client's request. */
  enum Routing {
    REDIRECT,
    /** The leader tells that follower when the request has been committed. */
    FORWARD,
    /** The leader tells every follower of every commit. */
    FORWARD_AND_ANNOUNCE
  }

  Cluster cluster() {
    return election.cluster();
  }
}
