package electsim.scenarios.stats;

import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A histogram's values by rank, from 1 for the least. Percentiles are by nearest rank. */
final class Ranking {
  private static final int CURVE_STEPS = 100;
  private static final double TAIL_STEP = StrictMath.pow(10, -0.1);

  private final Histogram histogram;
  private final long unit;
  private final long count;
  private final long finished;
  private final int[] buckets;
  private final long[] lastRanks;

  Ranking(Histogram histogram, long unit) {
    this.histogram = histogram;
    this.unit = unit;
    this.count = histogram.count();
    this.finished = count - histogram.unfinished();
    this.buckets = histogram.positiveCounts().used();
    this.lastRanks = new long[buckets.length];
    long rank = histogram.zeros();
    for (int i = 0; i < buckets.length; i++) {
      rank += histogram.positiveCounts().get(buckets[i]);
      lastRanks[i] = rank;
    }
  }

  Statistic statistic(boolean withCurve) {
    return new Statistic(
        count,
        histogram.unfinished(),
        at(1),
        hasMean() ? histogram.mean(unit) : null,
        at(rank(500)),
        at(rank(900)),
        at(rank(950)),
        at(rank(990)),
        at(rank(999)),
        at(count),
        confidence(),
        withCurve ? curve() : null);
  }

  private boolean hasMean() {
    return count > 0 && finished == count;
  }

  long rank(int perMille) {
    return (count * perMille + 999) / 1000;
  }

  private @Nullable Double at(long rank) {
    return rank < 1 || rank > finished ? null : value(rank);
  }

  /** The middle of the rank's bucket, so within 0.05% of the true value. */
  private double value(long rank) {
    long low = atLeast(rank);
    return (double) (low + (atMost(rank) - low) / 2) / unit;
  }

  private long atLeast(long rank) {
    if (rank <= histogram.zeros()) {
      return 0;
    }
    return rank == finished
        ? histogram.greatest()
        : Math.max(histogram.leastPositive(), Buckets.lowest(bucket(rank)));
  }

  /** No finished value up to this rank is greater. */
  long ceiling(long rank) {
    return atMost(Math.min(rank, finished));
  }

  private long atMost(long rank) {
    if (rank <= histogram.zeros()) {
      return 0;
    }
    return rank == histogram.zeros() + 1
        ? histogram.leastPositive()
        : Math.min(histogram.greatest(), Buckets.highest(bucket(rank)));
  }

  private int bucket(long rank) {
    int found = Arrays.binarySearch(lastRanks, rank);
    return buckets[found >= 0 ? found : -found - 1];
  }

  private Statistic.Confidence confidence() {
    if (count == 0) {
      return new Statistic.Confidence(null, null, null, List.of());
    }
    Margins margins = Margins.of(count);
    return new Statistic.Confidence(
        hasMean() ? meanInterval(margins) : null,
        interval(margins.p50()),
        interval(margins.p99()),
        margins.tooFew());
  }

  private Interval meanInterval(Margins margins) {
    double mean = histogram.mean(unit);
    double margin = count < 2 ? 0 : margins.t() * histogram.standardError() / unit;
    return new Interval(Math.max(0, mean - margin), mean + margin);
  }

  /** From the outer edges of the buckets, so that their width cannot narrow the interval. */
  @Nullable Interval interval(Margins.Ranks ranks) {
    long low = Math.max(1, ranks.low());
    long high = Math.min(count, ranks.high());
    if (low > finished) {
      return null;
    }
    return new Interval(
        (double) atLeast(low) / unit, high > finished ? null : (double) atMost(high) / unit);
  }

  private Curve curve() {
    LongStream.Builder ranks = LongStream.builder().add(1).add(finished);
    for (int step = 1; step < CURVE_STEPS; step++) {
      ranks.add(rank(step * 1000 / CURVE_STEPS));
    }
    for (double beyond = count / 10.0; beyond >= 1; beyond *= TAIL_STEP) {
      ranks.add(count - Math.round(beyond));
    }
    long[] chosen =
        ranks.build().filter(rank -> rank >= 1 && rank <= finished).sorted().distinct().toArray();
    List<double[]> points = new ArrayList<>();
    for (int i = 0; i < chosen.length; i++) {
      boolean flat = i > 0 && i + 1 < chosen.length && value(chosen[i - 1]) == value(chosen[i + 1]);
      if (!flat) {
        points.add(new double[] {(double) chosen[i] / count, value(chosen[i])});
      }
    }
    return new Curve(points.toArray(double[][]::new));
  }
}
