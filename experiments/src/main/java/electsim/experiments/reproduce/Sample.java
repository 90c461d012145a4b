package electsim.experiments.reproduce;

import electsim.reports.chart.LineChart.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.stat.descriptive.rank.Percentile.EstimationType;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;

/** The values of one figure, measured or simulated. */
final class Sample {
  /** More steps than this add bytes to a chart, and nothing that an eye can see. */
  private static final int MOST_STEPS = 125;

  private final double[] sorted;

  Sample(DoubleStream values) {
    this.sorted = values.sorted().toArray();
  }

  int size() {
    return sorted.length;
  }

  double min() {
    return sorted[0];
  }

  double max() {
    return sorted[sorted.length - 1];
  }

  double mean() {
    return StatUtils.mean(sorted);
  }

  double shareAbove(double limit) {
    return (double) DoubleStream.of(sorted).filter(value -> value > limit).count() / size();
  }

  /** That of the mean. */
  double standardError() {
    return Math.sqrt(StatUtils.variance(sorted) / size());
  }

  /** Interpolated between ranks, as the published figures are. */
  double percentile(double percent) {
    return new Percentile().withEstimationType(EstimationType.R_7).evaluate(sorted, percent);
  }

  /** The lower of two middle values, as the notes on ZooKeeper's measurements give it. */
  double lowerMedian() {
    return sorted[(size() - 1) / 2];
  }

  /** The Kolmogorov-Smirnov distance: the widest gap between the cumulative distributions. */
  double distanceTo(Sample other) {
    return Math.min(size(), other.size()) < 2
        ? 1
        : new KolmogorovSmirnovTest().kolmogorovSmirnovStatistic(sorted, other.sorted);
  }

  /** The cumulative distribution: every step of a small sample, or a line through a large one. */
  List<Point> cumulative() {
    List<Point> points = new ArrayList<>();
    int stride = (size() + MOST_STEPS - 1) / MOST_STEPS;
    for (int i = 0; i < size(); i++) {
      if (stride == 1 || i == 0) {
        points.add(new Point(sorted[i], (double) i / size()));
      }
      if (i % stride == 0 || i == size() - 1) {
        points.add(new Point(sorted[i], (i + 1.0) / size()));
      }
    }
    return points;
  }
}
