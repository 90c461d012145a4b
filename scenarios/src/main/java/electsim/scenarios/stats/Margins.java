package electsim.scenarios.stats;

import electsim.scenarios.results.Percentile;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.special.Beta;

/** What 95% intervals need to know about a sample's size. */
final class Margins {
  /**
   * The ranks between which a percentile lies, whatever the distribution. They reach beyond a
   * sample that is too small to bound it.
   */
  record Ranks(long low, long high) {
    boolean areWithin(long count) {
      return low >= 1 && high <= count;
    }
  }

  private record Multiple(long trials, double t) {}

  static final double Z = 1.959964;

  /** From here on the normal curve stands in for Student's. */
  private static final long LARGE = 100_000;

  /** Figures come in runs with the same number of trials, and Student's t is slow to work out. */
  private static volatile Multiple last = new Multiple(LARGE + 1, Z);

  private Margins() {}

  /** Student's multiple of the standard error, given two trials or more. */
  static double t(long trials) {
    Multiple known = last;
    if (known.trials != trials) {
      double t =
          trials > LARGE
              ? Z
              : new TDistribution(null, trials - 1.0).inverseCumulativeProbability(0.975);
      known = new Multiple(trials, t);
      last = known;
    }
    return known.t;
  }

  /** Among {@code count} values that tell only as much as {@code worth} independent ones would. */
  static Ranks ranks(Percentile percentile, long count, long worth) {
    long low = binomialQuantile(worth, percentile.share(), 0.025, -Z);
    long high = binomialQuantile(worth, percentile.share(), 0.975, Z) + 1;
    double scale = (double) count / worth;
    return new Ranks(
        (long) Math.floor((low - 1) * scale) + 1,
        high == worth ? count : (long) Math.ceil(high * scale));
  }

  /** Starts from the normal curve's answer, which is a step or two away. */
  private static long binomialQuantile(long count, double share, double chance, double z) {
    double guess = count * share + z * Math.sqrt(count * share * (1 - share));
    long hits = Math.max(0, Math.min(count, Math.round(guess)));
    while (chanceOfAtMost(hits, count, share) < chance) {
      hits++;
    }
    while (hits > 0 && chanceOfAtMost(hits - 1, count, share) >= chance) {
      hits--;
    }
    return hits;
  }

  private static double chanceOfAtMost(long hits, long count, double share) {
    return hits == count ? 1 : Beta.regularizedBeta(1 - share, (double) (count - hits), hits + 1.0);
  }
}
