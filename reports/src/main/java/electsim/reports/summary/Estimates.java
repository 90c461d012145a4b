package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.LineChart.Point;
import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.Statistic.Confidence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads stored statistics as charts and tables take them, with infinity and NaN for null. */
public final class Estimates {
  private static final double BEYOND_LIMIT = Double.POSITIVE_INFINITY;

  private Estimates() {}

  public static Estimate mean(Statistic statistic) {
    return of(statistic, statistic.mean(), statistic.ci95().mean(), Confidence.MEAN, false);
  }

  public static Estimate median(Statistic statistic) {
    return percentile(statistic, Percentile.P50);
  }

  public static Estimate p99(Statistic statistic) {
    return percentile(statistic, Percentile.P99);
  }

  /** NaN if the scenario did not ask for it. */
  static Estimate percentile(Statistic statistic, Percentile percentile) {
    if (!Statistic.USUAL.contains(percentile)
        && !statistic.further().containsKey(percentile.key())) {
      return Estimate.exactly(Double.NaN);
    }
    Interval interval = statistic.ci95().of(percentile);
    return of(
        statistic, statistic.at(percentile), interval, percentile.key(), percentile.share() > 0.5);
  }

  /** A part of a statistic that has no interval, such as its maximum. */
  public static double part(Statistic statistic, @Nullable Double part) {
    return part != null ? part : statistic.count() == 0 ? Double.NaN : BEYOND_LIMIT;
  }

  /** Too few trials bound nothing, except a high percentile from below. */
  private static Estimate of(
      Statistic statistic,
      @Nullable Double part,
      @Nullable Interval interval,
      String name,
      boolean isHigh) {
    double value = part(statistic, part);
    if (interval == null) {
      return Estimate.exactly(value);
    } else if (statistic.ci95().tooFew().contains(name)) {
      return new Estimate(value, isHigh ? interval.low() : 0, BEYOND_LIMIT);
    }
    return new Estimate(
        value, interval.low(), interval.high() == null ? BEYOND_LIMIT : interval.high());
  }

  /** The share of values that are at most each value. It ends below 1 if some are unfinished. */
  public static List<Point> cumulative(Statistic statistic) {
    Curve curve = statistic.curve();
    List<Point> points = new ArrayList<>();
    double before = 0;
    for (int i = 0; curve != null && i < curve.size(); i++) {
      // The rank just above the previous point's is this one's, so the true curve steps up here.
      if (i == 0 || (curve.share(i) - before) * statistic.count() < 1.5) {
        points.add(new Point(curve.value(i), before));
      }
      points.add(new Point(curve.value(i), curve.share(i)));
      before = curve.share(i);
    }
    return points;
  }

  /** The share of values that are above each value. */
  public static List<Point> tail(Statistic statistic) {
    return cumulative(statistic).stream()
        .map(point -> new Point(point.x(), 1 - point.y().value()))
        .toList();
  }
}
