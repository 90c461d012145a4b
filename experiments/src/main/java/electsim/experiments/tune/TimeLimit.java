package electsim.experiments.tune;

import java.util.function.LongSupplier;

/** The only use of the wall clock. It remembers whether it has ever cut work short. */
final class TimeLimit {
  private final LongSupplier clockNanos;
  private final long beganNanos;
  private final long allowedNanos;
  private double share = 1;
  private boolean hit;

  TimeLimit(long allowedNanos, LongSupplier clockNanos) {
    this.clockNanos = clockNanos;
    this.beganNanos = clockNanos.getAsLong();
    this.allowedNanos = allowedNanos;
  }

  /** Lets the work that follows go on until this share of the whole time is used. */
  void allow(double shareOfAll) {
    share = shareOfAll;
  }

  boolean hasPassed() {
    boolean passed = clockNanos.getAsLong() - beganNanos > share * allowedNanos;
    hit |= passed;
    return passed;
  }

  boolean wasHit() {
    return hit;
  }
}
