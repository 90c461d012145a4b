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
 * @param firstTurn how many such steps the first successor waits
 */
public record Timeouts(
    Distribution follower, Distribution candidate, long retryStepNanos, int firstTurn) {
  public Timeouts(Distribution follower, Distribution candidate, long retryStepNanos) {
    this(follower, candidate, retryStepNanos, 0);
  }

  /** The timeouts as the switches leave them: accelerated, and ranked by delayed retry. */
  public static Timeouts of(Distribution follower, Distribution candidate, Optimizations switches) {
    return new Timeouts(
        switches.accelerate(follower), switches.accelerate(candidate), switches.retryStepNanos());
  }

  /** Leases last for the shortest timeout, so a successor that stood just then would meet some. */
  public Timeouts afterLeases() {
    return new Timeouts(follower, candidate, retryStepNanos, 1);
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
    double turn = firstTurn + election.rank();
    return shortestNanos() + (long) Math.min(Time.LIMIT, turn * retryStepNanos);
  }
}
