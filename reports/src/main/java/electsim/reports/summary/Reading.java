package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.stats.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A figure of one result, with all that a {@link Difference} needs to know of it.
 *
 * @param trials how many it rests on
 * @param ranked the values, if it is a percentile of them
 */
record Reading(Estimate estimate, long trials, @Nullable Statistic ranked) {
  /** The figure does not apply. */
  static final Reading NONE = exactly(Double.NaN);

  /** A figure with no interval, which cannot be tested. */
  static Reading exactly(double value) {
    return new Reading(Estimate.exactly(value), 0, null);
  }

  static Reading mean(Statistic statistic, long trials) {
    return new Reading(Estimates.mean(statistic), trials(statistic, trials), null);
  }

  static Reading percentile(Statistic statistic, Percentile percentile, long trials) {
    return new Reading(
        Estimates.percentile(statistic, percentile), trials(statistic, trials), statistic);
  }

  static Reading share(double share, Interval interval, long trials) {
    double high = Objects.requireNonNullElse(interval.high(), 1.0);
    return new Reading(new Estimate(share, interval.low(), high), trials, null);
  }

  /** The share of trials in which something happened. */
  static Reading ofTrials(long hits, long trials) {
    return share((double) hits / trials, Share.ofTrials((double) hits, trials), trials);
  }

  /** How many of all the trials gave a value, or at most did. */
  static long trials(Statistic statistic, long all) {
    return Objects.requireNonNullElse(statistic.trials(), Math.min(all, statistic.count()));
  }

  double value() {
    return estimate.value();
  }

  /** At least this share of the values are known to be at most {@code limit}. */
  double shareWithin(double limit) {
    Curve curve = curve();
    double share = 0;
    for (int i = 0; i < curve.size() && curve.value(i) <= limit; i++) {
      share = curve.share(i);
    }
    return share;
  }

  /** At least this share of the values are known to be above {@code limit}. */
  double shareBeyond(double limit) {
    Statistic values = Objects.requireNonNull(ranked);
    Curve curve = curve();
    for (int i = 0; i < curve.size(); i++) {
      if (curve.value(i) > limit) {
        return 1 - curve.share(i) + 1.0 / values.count();
      }
    }
    return (double) values.unfinished() / values.count();
  }

  /** A statistic with no curve still gives a few points of one. */
  private Curve curve() {
    Statistic values = Objects.requireNonNull(ranked);
    if (values.curve() != null) {
      return values.curve();
    }
    List<double[]> points = new ArrayList<>();
    double count = (double) values.count();
    addPoint(points, 1 / count, values.min());
    Statistic.USUAL.forEach(
        each -> addPoint(points, each.rank(values.count()) / count, values.at(each)));
    addPoint(points, 1, values.max());
    return new Curve(points.toArray(double[][]::new));
  }

  private static void addPoint(List<double[]> points, double share, @Nullable Double value) {
    if (value != null) {
      points.add(new double[] {share, value});
    }
  }
}
