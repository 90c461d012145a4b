package electsim.algorithms.raft.election;

/** How a node that knows a leader shields it from candidates. */
public enum Lease {
  /** Not at all, as in the Raft paper's core rules. */
  NONE,
  /** It refuses pre-votes while it has heard from the leader lately. */
  PRE_VOTES,
  /** It ignores requests of a higher term while it has heard from the leader lately. */
  TIMED,
  /** It refuses everyone but that leader until it has itself given up on it. */
  STICKY
}
