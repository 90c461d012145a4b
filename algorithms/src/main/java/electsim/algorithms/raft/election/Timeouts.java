package electsim.algorithms.raft.election;

import electsim.core.model.Distribution;
import electsim.core.model.Rng;
import electsim.core.model.Time;

/**
 * The lengths of a randomised election timer.
 *
 * @param follower how long a follower waits
 * @param candidate how long a candidate waits before it tries again
 * @param retryStepNanos with delayed retry, how far apart successors stand; otherwise 0
 */
public record Timeouts(Distribution follower, Distribution candidate, long retryStepNanos) {
  /** The timeouts as the switches leave them: accelerated, and ranked by delayed retry. */
  public static Timeouts of(Distribution follower, Distribution candidate, Optimizations switches) {
    return new Timeouts(
        switches.accelerate(follower), switches.accelerate(candidate), switches.retryStepNanos());
  }

  /** The low end of a timeout's range; for one without such an end, its first percentile. */
  public static long shortestNanos(Distribution timeout) {
    return timeout instanceof Distribution.Uniform range
        ? range.minNanos()
        : timeout.quantileNanos(0.01);
  }

  public long shortestNanos() {
    return shortestNanos(follower);
  }

  /** How long to wait for the next word from a known leader: a draw, or this node's turn. */
  public long patienceNanos(Election election, Rng rng) {
    if (retryStepNanos == 0) {
      return follower.sample(rng);
    }
    return shortestNanos() + (long) Math.min(Time.LIMIT, (double) election.rank() * retryStepNanos);
  }
}
