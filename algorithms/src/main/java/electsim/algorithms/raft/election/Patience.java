package electsim.algorithms.raft.election;

import electsim.core.model.Distribution;
import electsim.core.model.Rng;

/** How long a node waits before it stands. It is asked afresh each time its timer restarts. */
@FunctionalInterface
public interface Patience {
  /** What the node is waiting for. */
  enum Wait {
    /** The next word from the leader that it has just heard. */
    NEXT_HEARTBEAT,
    /** Any leader: it has just started, granted a vote or lost office. */
    A_LEADER,
    /** A quorum for its own campaign. */
    VOTES
  }

  long nanos(Wait wait, Election election, Rng rng);

  /** The paper's: a fresh draw every time. */
  static Patience random(Distribution follower, Distribution candidate) {
    return (wait, election, rng) -> (wait == Wait.VOTES ? candidate : follower).sample(rng);
  }

  /** The low end of a timeout's range; for one without such an end, its first percentile. */
  static long shortestNanos(Distribution timeout) {
    return timeout instanceof Distribution.Uniform range
        ? range.minNanos()
        : timeout.quantileNanos(0.01);
  }
}
