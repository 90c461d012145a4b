package electsim.experiments.tune;

import org.apache.commons.math3.distribution.GammaDistribution;

/**
 * One-sided 95% bounds on the mean behind a count. With a burstiness of 1 they are the exact ones
 * for independent events; above that, the count is taken as so many times fewer bursts.
 */
final class Poisson {
  private static final double CONFIDENCE = 0.95;

  private Poisson() {}

  /** The mean under which a count of at most {@code count} has the given chance. */
  static double meanAt(long count, double burstiness, double chance) {
    return quantile(count / burstiness + 1, count == 0 ? 1 : burstiness, 1 - chance);
  }

  /** About 3 for a count of 0. */
  static double upper(long count, double burstiness) {
    return meanAt(count, burstiness, 1 - CONFIDENCE);
  }

  static double lower(long count, double burstiness) {
    return count == 0 ? 0 : quantile(count / burstiness, burstiness, 1 - CONFIDENCE);
  }

  private static double quantile(double shape, double scale, double share) {
    return new GammaDistribution(null, shape, scale).inverseCumulativeProbability(share);
  }
}
