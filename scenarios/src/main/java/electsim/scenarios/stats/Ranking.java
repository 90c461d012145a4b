package electsim.scenarios.stats;

import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A histogram's values by rank, from 1 for the least. Percentiles are by nearest rank.
 *
 * <p>Where trials give several values each, intervals come from how the trials differ. A few trials
 * may all be of one kind by chance, so n of them never count for more than n² independent values.
 * That is the noise which one more trial would add, if it lay a standard deviation from the rest.
 */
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

  Statistic statistic(List<Percentile> further, boolean withCurve) {
    Map<String, @Nullable Double> others = new HashMap<>();
    further.stream()
        .filter(percentile -> !Statistic.USUAL.contains(percentile))
        .forEach(percentile -> others.put(percentile.key(), at(percentile)));
    return new Statistic(
        count,
        histogram.trials(),
        histogram.unfinished(),
        at(1),
        hasMean() ? histogram.mean(unit) : null,
        at(Percentile.P50),
        at(Percentile.P90),
        at(Percentile.P95),
        at(Percentile.P99),
        at(Percentile.P999),
        at(count),
        confidence(further),
        withCurve ? curve() : null,
        others);
  }

  private boolean hasMean() {
    return count > 0 && finished == count;
  }

  private @Nullable Double at(Percentile percentile) {
    return at(percentile.rank(count));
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

  private Statistic.Confidence confidence(List<Percentile> further) {
    List<String> tooFew = new ArrayList<>();
    if (histogram.trials() == 1) {
      tooFew.add(Statistic.Confidence.MEAN);
    }
    Set<Percentile> wanted = new TreeSet<>(further);
    wanted.addAll(Statistic.Confidence.USUAL);
    Map<String, @Nullable Interval> intervals = new HashMap<>();
    for (Percentile percentile : wanted) {
      Margins.Ranks ranks = count == 0 ? null : ranks(percentile);
      intervals.put(percentile.key(), ranks == null ? null : interval(ranks));
      if (ranks != null && !ranks.areWithin(count)) {
        tooFew.add(percentile.key());
      }
    }
    Interval median = intervals.remove(Percentile.P50.key());
    Interval tail = intervals.remove(Percentile.P99.key());
    return new Statistic.Confidence(
        hasMean() ? meanInterval() : null, median, tail, tooFew, intervals);
  }

  private Interval meanInterval() {
    double mean = histogram.mean(unit);
    long trials = histogram.trials();
    double margin = trials < 2 ? 0 : histogram.meanByTrial().margin(trials) / unit;
    if (trials > 1 && trials < count) {
      margin = Math.max(margin, Margins.Z * deviation(mean) / trials);
    }
    return new Interval(Math.max(0, mean - margin), mean + margin);
  }

  private double deviation(double mean) {
    double squares = histogram.zeros() * mean * mean;
    for (int i = 0; i < buckets.length; i++) {
      double distance = value(lastRanks[i]) - mean;
      squares += histogram.positiveCounts().get(buckets[i]) * distance * distance;
    }
    return Math.sqrt(squares / count);
  }

  /**
   * Values that share trials count for as many independent ones as would be equally noisy
   * (Woodruff's method, with Korn and Graubard's effective size). The trials may be alike at the
   * percentile and differ close by, so the ends of a first interval have a say too.
   */
  private Margins.Ranks ranks(Percentile percentile) {
    if (histogram.trials() == count) {
      return Margins.ranks(percentile, count, count);
    }
    long worth = worthAround(percentile.rank(count));
    Margins.Ranks first = Margins.ranks(percentile, count, worth);
    worth = Math.min(worth, Math.min(worthAround(first.low()), worthAround(first.high())));
    return Margins.ranks(percentile, count, worth);
  }

  /** The lesser worth at the two edges of a rank's bucket. It is never below that of the trials. */
  private long worthAround(long rank) {
    int bucket = finished == 0 ? 0 : Buckets.of(atLeast(Math.max(1, Math.min(rank, finished))));
    List<Ratio> edges =
        List.of(histogram.shareThrough(Math.max(0, bucket - 1)), histogram.shareThrough(bucket));
    long trials = histogram.trials();
    double worth =
        edges.stream()
            .filter(share -> trials > 1 && share.value() > 0 && share.value() < 1)
            .mapToDouble(
                share -> {
                  double error = share.margin(trials) / Margins.Z;
                  return share.value() * (1 - share.value()) / (error * error);
                })
            .min()
            .orElse(0);
    double most = Math.min((double) count, (double) trials * trials);
    return (long) Math.min(most, Math.max(edges.get(0).evenTrials(), worth));
  }

  /** From the outer edges of the buckets, so that their width cannot narrow the interval. */
  private @Nullable Interval interval(Margins.Ranks ranks) {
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
      ranks.add((count * step + CURVE_STEPS - 1) / CURVE_STEPS);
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
