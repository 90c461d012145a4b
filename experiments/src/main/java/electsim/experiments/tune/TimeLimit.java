package electsim.experiments.tune;

/** The only use of the wall clock. It remembers whether it has ever cut work short. */
final class TimeLimit {
  private final long beganNanos = System.nanoTime();
  private final long allowedNanos;
  private final Runnable onTick;
  private double share = 1;
  private boolean hit;

  /** Starts the clock. {@code onTick} runs whenever the time is looked at. */
  TimeLimit(long allowedNanos, Runnable onTick) {
    this.allowedNanos = allowedNanos;
    this.onTick = onTick;
  }

  /** Lets the work that follows go on until this share of the whole time is used. */
  void allow(double shareOfAll) {
    share = shareOfAll;
  }

  boolean hasPassed() {
    onTick.run();
    boolean passed = System.nanoTime() - beganNanos > share * allowedNanos;
    hit |= passed;
    return passed;
  }

  boolean wasHit() {
    return hit;
  }
}
