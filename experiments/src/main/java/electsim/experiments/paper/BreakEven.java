package electsim.experiments.paper;

import java.util.OptionalDouble;

/**
 * How a mean under load depends on the rate of leader failures. Outages that do not overlap each
 * cost the same, so the mean is a straight line in that rate.
 *
 * @param steady the mean with no failures
 * @param perFailure what one failure a second would add to it
 */
record BreakEven(double steady, double perFailure) {
  /** From the mean over a run of so many seconds that had one failure. */
  static BreakEven of(double steady, double withOneFailure, double seconds) {
    return new BreakEven(steady, (withOneFailure - steady) * seconds);
  }

  double at(double periodSeconds) {
    return steady + perFailure / periodSeconds;
  }

  /**
   * The time between failures at which this differs from a baseline by the claimed share. It is
   * empty if no rate gives that, or only one at which the outages would run into one another.
   */
  OptionalDouble periodSeconds(BreakEven baseline, double claimed, double outageSeconds) {
    double ratio = 1 + claimed;
    double period = (perFailure - ratio * baseline.perFailure) / (ratio * baseline.steady - steady);
    return Double.isFinite(period) && period > outageSeconds
        ? OptionalDouble.of(period)
        : OptionalDouble.empty();
  }
}
