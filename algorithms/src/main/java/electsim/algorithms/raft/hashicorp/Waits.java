package electsim.algorithms.raft.hashicorp;

import electsim.core.model.Rng;
import electsim.core.model.Time;

/** The library's waits. */
final class Waits {
  private static final long FIRST_BACK_OFF_NANOS = Time.millis(10);
  private static final int MAX_DOUBLINGS = 10;

  private Waits() {}

  /** Every random wait runs from its base to twice it. */
  static long randomNanos(long baseNanos, Rng rng) {
    return rng.between(baseNanos, 2 * baseNanos);
  }

  /** What is left of a recurring wait at a random instant, which falls more often in long ones. */
  static long remainderNanos(long baseNanos, Rng rng) {
    long remainderNanos;
    do {
      remainderNanos = rng.below(2 * baseNanos);
    } while (remainderNanos >= randomNanos(baseNanos, rng));
    return remainderNanos;
  }

  /** 10 ms after up to two failures in a row, and twice as long for each more, up to 10.24 s. */
  static long backOffNanos(long failures) {
    return FIRST_BACK_OFF_NANOS << Math.min(Math.max(0, failures - 2), MAX_DOUBLINGS);
  }
}
