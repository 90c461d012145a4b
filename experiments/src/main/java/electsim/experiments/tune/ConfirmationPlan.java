package electsim.experiments.tune;

/**
 * A confirmation, fixed before it starts so that its bound is honest.
 *
 * @param nanos how long to observe
 * @param allowed the most elections with which the upper bound stays within the budget
 * @param aim the rate, per nanosecond, of a candidate that is likely to pass
 */
record ConfirmationPlan(double nanos, long allowed, double aim) {
  /** So many of the budget's periods pin a rate down to 3%. */
  static final double MOST_PERIODS = 3000;

  private static final double CHANCE_TO_PASS = 0.75;

  /** The longest one that the effort buys for a candidate that is as costly as one observed. */
  static ConfirmationPlan like(Observation sample, Goal goal) {
    double periodNanos = goal.budget().periodNanos();
    double affordable = goal.effortEvents() * sample.exposureNanosPerEvent() / periodNanos;
    double periods = Math.min(MOST_PERIODS, affordable);
    double burstiness = sample.burstiness();
    long allowed = (long) Math.max(0, periods - 2 * Math.sqrt(burstiness * periods));
    double nanos = Math.ceil(Poisson.upper(allowed, burstiness)) * periodNanos;
    return new ConfirmationPlan(
        nanos, allowed, Poisson.meanAt(allowed, burstiness, CHANCE_TO_PASS) / nanos);
  }
}
