package electsim.experiments.availability;

import electsim.scenarios.results.Interval;
import electsim.scenarios.results.LongRun;
import org.apache.commons.math3.distribution.GammaDistribution;

/**
 * An estimate that adds up rare events of unequal weight.
 *
 * @param phantom the most that one further event, which may be of a kind not yet seen, would add
 * @param unexplored the most that can lie where no trial has looked
 */
record Sum(double value, double variance, double phantom, double unexplored) {
  /** Beyond this shape, a gamma distribution is a normal one. */
  private static final double NORMAL_SHAPE = 1e6;

  private static final double Z = 1.959964;

  /** With another that is independent of it. */
  Sum plus(Sum other) {
    return new Sum(
        value + other.value,
        variance + other.variance,
        Math.max(phantom, other.phantom),
        unexplored + other.unexplored);
  }

  /**
   * The 95% interval is a gamma distribution's, with the phantom added for its upper end. For
   * events of equal weight that is Poisson's exact interval, and with none seen it reaches 3.7
   * phantoms.
   */
  double low() {
    return quantile(value, variance, false);
  }

  double high() {
    return quantile(value + phantom, variance + phantom * phantom, true) + unexplored;
  }

  private static double quantile(double mean, double variance, boolean upper) {
    if (mean * mean >= NORMAL_SHAPE * variance) {
      return mean + (upper ? Z : -Z) * Math.sqrt(variance);
    }
    double shape = mean * mean / variance;
    return new GammaDistribution(null, shape, 1).inverseCumulativeProbability(upper ? 0.975 : 0.025)
        * (mean / shape);
  }

  /** The figure, in units of so many, and no more than a limit. One never seen has no mean. */
  LongRun.Figure figure(double unit, double limit) {
    return new LongRun.Figure(
        value == 0 ? null : Math.min(limit, value / unit),
        new Interval(Math.min(limit, low() / unit), Math.min(limit, high() / unit)));
  }
}
