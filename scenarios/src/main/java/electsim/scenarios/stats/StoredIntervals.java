package electsim.scenarios.stats;

import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Version 0.1.0 took the outages of one trial to be independent, and did not store how the trials
 * differed. So its intervals are widened to those of the worst case, in which each trial's outages
 * are all alike. Any other result's stay as they are.
 */
public final class StoredIntervals {
  private StoredIntervals() {}

  /** Takes one of the result's statistics over its outages. */
  public static Statistic widen(Statistic stored, Result result) {
    if (!isTooNarrow(stored, result)) {
      return stored;
    }
    long trials = result.trials();
    List<String> tooFew = new ArrayList<>();
    Interval mean = stored.ci95().mean();
    if (trials == 1) {
      tooFew.add(Statistic.Confidence.MEAN);
    } else if (mean != null && mean.high() != null && stored.mean() != null) {
      double error = (mean.high() - stored.mean()) / Margins.t(stored.count());
      double margin = Margins.t(trials) * error * Math.sqrt((double) stored.count() / trials);
      mean = new Interval(Math.max(0, stored.mean() - margin), stored.mean() + margin);
    }
    Interval median = interval(stored, Percentile.P50, trials, tooFew);
    Interval tail = interval(stored, Percentile.P99, trials, tooFew);
    return stored.with(new Statistic.Confidence(mean, median, tail, tooFew, Map.of()));
  }

  /** Takes the share of the result's outages that missed the deadline, with its interval. */
  public static Interval widen(double share, Interval stored, Result result) {
    return isTooNarrow(result.servingMs(), result)
        ? Share.ofTrials(share * result.trials(), result.trials())
        : stored;
  }

  private static boolean isTooNarrow(Statistic stored, Result result) {
    return stored.trials() == null && stored.count() > result.trials();
  }

  /** Out to the nearest points of the curve. */
  private static @Nullable Interval interval(
      Statistic stored, Percentile percentile, long trials, List<String> tooFew) {
    Margins.Ranks ranks = Margins.ranks(percentile, stored.count(), trials);
    if (!ranks.areWithin(stored.count())) {
      tooFew.add(percentile.key());
    }
    Double low = stored.min();
    Double high = stored.max();
    Curve curve = stored.curve();
    for (int i = 0; curve != null && i < curve.size(); i++) {
      long rank = Math.round(curve.share(i) * stored.count());
      if (rank <= ranks.low()) {
        low = curve.value(i);
      } else if (rank >= ranks.high()) {
        high = curve.value(i);
        break;
      }
    }
    return low == null ? null : new Interval(low, high);
  }
}
