package electsim.core.result;

/** An amount, of time or of events, that lies evenly over a stretch of a {@link Skim}'s time. */
public record Spread(long fromNanos, long toNanos, double amount) {
  /** One event that was simulated. */
  public static Spread once(long atNanos) {
    return new Spread(atNanos, atNanos + 1, 1);
  }

  /** The part of the amount that lies from one time up to another. */
  public double within(long startNanos, long endNanos) {
    long sharedNanos = Math.min(toNanos, endNanos) - Math.max(fromNanos, startNanos);
    return sharedNanos <= 0 ? 0 : amount * ((double) sharedNanos / (toNanos - fromNanos));
  }
}
