package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.LineChart.Point;
import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads stored statistics as charts and tables take them, with infinity and NaN for null. */
public final class Estimates {
  private static final double BEYOND_LIMIT = Double.POSITIVE_INFINITY;

  private Estimates() {}

  public static Estimate mean(Statistic statistic) {
    return of(statistic, statistic.mean(), statistic.ci95().mean(), "mean");
  }

  public static Estimate median(Statistic statistic) {
    return of(statistic, statistic.p50(), statistic.ci95().p50(), "p50");
  }

  public static Estimate p99(Statistic statistic) {
    return of(statistic, statistic.p99(), statistic.ci95().p99(), "p99");
  }

  /** A part of a statistic that has no interval, such as its maximum. */
  public static double part(Statistic statistic, @Nullable Double part) {
    return part != null ? part : statistic.count() == 0 ? Double.NaN : BEYOND_LIMIT;
  }

  /** An interval made from too few values is open at the top, as nothing there bounds it. */
  private static Estimate of(
      Statistic statistic, @Nullable Double part, @Nullable Interval interval, String name) {
    double value = part(statistic, part);
    if (interval == null) {
      return Estimate.exactly(value);
    }
    Double high = statistic.ci95().tooFew().contains(name) ? null : interval.high();
    return new Estimate(value, interval.low(), high == null ? BEYOND_LIMIT : high);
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
