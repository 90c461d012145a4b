package electsim.experiments.tune;

/**
 * What to tune for, and how hard.
 *
 * @param effortEvents about how many simulated events a confirmation takes, unless it needs more to
 *     show anything. The search's measurements take shares of it. Work is counted in events, so
 *     that the result does not depend on the machine
 */
public record Goal(Budget budget, long timeLimitNanos, long effortEvents) {
  private static final long DEFAULT_EFFORT_EVENTS = 30_000_000;

  public Goal(Budget budget, long timeLimitNanos) {
    this(budget, timeLimitNanos, DEFAULT_EFFORT_EVENTS);
  }
}
