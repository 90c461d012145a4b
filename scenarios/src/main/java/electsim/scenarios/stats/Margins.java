package electsim.scenarios.stats;

import electsim.scenarios.results.Interval;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * What 95% intervals need to know about a sample's size.
 *
 * @param t Student's multiple of the standard error
 */
record Margins(long count, double t, Ranks p50, Ranks p99) {
  /** The ranks between which a percentile lies, whatever the distribution. */
  record Ranks(long low, long high) {}

  /** From here on the normal curve stands in for the binomial and for Student's. */
  private static final long LARGE = 100_000;

  private static final double Z = 1.959964;

  /** Figures come in runs with the same count, and the quantiles are slow to work out. */
  private static volatile @Nullable Margins last;

  static Margins of(long count) {
    Margins margins = last;
    if (margins == null || margins.count != count) {
      margins = new Margins(count, t(count), ranks(count, 0.5), ranks(count, 0.99));
      last = margins;
    }
    return margins;
  }

  static double t(long count) {
    return count < 2 || count > LARGE
        ? Z
        : new TDistribution(null, count - 1.0).inverseCumulativeProbability(0.975);
  }

  private static Ranks ranks(long count, double share) {
    if (count > LARGE) {
      double margin = Z * Math.sqrt(count * share * (1 - share));
      return new Ranks((long) (count * share - margin), (long) (count * share + margin) + 2);
    }
    BinomialDistribution below = new BinomialDistribution(null, (int) count, share);
    return new Ranks(
        below.inverseCumulativeProbability(0.025), below.inverseCumulativeProbability(0.975) + 1L);
  }

  /** The parts whose interval would reach beyond the sample. */
  List<String> tooFew() {
    List<String> parts = new ArrayList<>();
    if (count < 2) {
      parts.add("mean");
    }
    if (p50.high() > count) {
      parts.add("p50");
    }
    if (p99.high() > count) {
      parts.add("p99");
    }
    return parts;
  }

  /** Wilson's interval for a share. */
  static Interval ofShare(long hits, long count) {
    double centre = (hits + Z * Z / 2) / (count + Z * Z);
    double margin = Z * Math.sqrt((double) hits * (count - hits) / count + Z * Z / 4);
    return new Interval(
        hits == 0 ? 0 : centre - margin / (count + Z * Z),
        hits == count ? 1 : centre + margin / (count + Z * Z));
  }
}
