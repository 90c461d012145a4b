package electsim.core.trace;

/** What a node is, in terms that suit every algorithm. The observer derives it from reports. */
public enum Role {
  /** A leader that is serving. */
  LEADER,
  /** Claims office without serving: not yet ready, or no longer followed by a quorum. */
  CLAIMANT,
  /** Suspects the leader or stands for election. */
  CANDIDATE,
  /** Has chosen a leader, and is getting in step with it. */
  JOINING,
  FOLLOWER,
  /** Follows nobody and suspects nothing. */
  WAITING,
  /** Paused, or its syncs are held. */
  STALLED,
  /** The process is dead. */
  DOWN
}
