package electsim.scenarios.stats;

import electsim.core.result.Outage;
import electsim.core.result.TimeCounts;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import java.io.Serializable;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The values of one figure, in memory that does not grow with their number. It takes a trial at a
 * time, because the values of one trial share its luck, and intervals must allow for that. A value
 * is from zero up, {@link Outage#UNFINISHED} or {@link Outage#ABSENT}.
 */
public final class Histogram implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_WAITING = 256;

  private final Buckets counts = new Buckets();
  private final ExactSum sum = new ExactSum();
  private final ExactSum loneSquares = new ExactSum();
  private @Nullable Pairs pairs;

  // Many figures are nearly always zero, so that case is only a count.
  private long zeros;
  private long positives;
  private long unfinished;
  private long leastPositive = Long.MAX_VALUE;
  private long greatest;

  /** Lone values wait here, since many in a row are counted in half the time. */
  private long[] waiting = new long[1];

  private int waitingCount;

  /** Takes a trial's only value. */
  public void add(long value) {
    if (!addsToSum(value)) {
      record(value, 1);
      return;
    }
    if (waitingCount == waiting.length) {
      recordWaiting();
      waiting = waiting.length < MOST_WAITING ? new long[4 * waiting.length] : waiting;
    }
    waiting[waitingCount++] = value;
  }

  private void recordWaiting() {
    long least = leastPositive;
    long most = greatest;
    for (int i = 0; i < waitingCount; i++) {
      least = Math.min(least, waiting[i]);
      most = Math.max(most, waiting[i]);
      counts.increment(Buckets.of(waiting[i]));
    }
    leastPositive = least;
    greatest = most;
    sum.addAll(waiting, waitingCount);
    loneSquares.addSquares(waiting, waitingCount);
    positives += waitingCount;
    waitingCount = 0;
  }

  private static boolean addsToSum(long value) {
    return value > 0 && value != Outage.UNFINISHED;
  }

  /** Takes a figure of each of one trial's things, such as its outages. */
  public <T> void addAll(List<T> things, ToLongFunction<T> figure) {
    for (T thing : things) {
      addOneOfSeveral(figure.applyAsLong(thing), 1);
    }
    pairs().endTrial();
  }

  /** Takes all the times of one trial. */
  void addAll(TimeCounts... times) {
    for (TimeCounts each : times) {
      each.forEach(this::addOneOfSeveral);
    }
    pairs().endTrial();
  }

  private void addOneOfSeveral(long value, long times) {
    if (value != Outage.ABSENT) {
      record(value, times);
      pairs().add(value, times);
    }
  }

  private void record(long value, long times) {
    if (value == 0) {
      zeros += times;
    } else if (addsToSum(value)) {
      positives += times;
      counts.add(Buckets.of(value), times);
      sum.addProduct(value, times);
      leastPositive = Math.min(leastPositive, value);
      greatest = Math.max(greatest, value);
    } else if (value == Outage.UNFINISHED) {
      unfinished += times;
    } else if (value != Outage.ABSENT) {
      throw new IllegalArgumentException("a figure cannot be negative: " + value);
    }
  }

  private Pairs pairs() {
    if (pairs == null) {
      pairs = new Pairs();
    }
    return pairs;
  }

  public void merge(Histogram other) {
    other.recordWaiting();
    counts.merge(other.counts, Long::sum);
    sum.merge(other.sum);
    loneSquares.merge(other.loneSquares);
    if (other.pairs != null) {
      pairs().merge(other.pairs);
    }
    zeros += other.zeros;
    positives += other.positives;
    unfinished += other.unfinished;
    leastPositive = Math.min(leastPositive, other.leastPositive);
    greatest = Math.max(greatest, other.greatest);
  }

  /** How many values there are, the unfinished included. */
  public long count() {
    return zeros + positives + waitingCount + unfinished;
  }

  public long unfinished() {
    return unfinished;
  }

  /** The spread of the values in multiples of {@code unit}, with some further percentiles. */
  public Statistic statistic(long unit, List<Percentile> further) {
    recordWaiting();
    return new Ranking(this, unit).statistic(further, false);
  }

  /** As {@link #statistic}, with the curve that charts draw. */
  public Statistic statisticWithCurve(long unit, List<Percentile> further) {
    recordWaiting();
    return new Ranking(this, unit).statistic(further, true);
  }

  /** How many trials gave a value. */
  long trials() {
    return count() - pairs().extraValues();
  }

  Buckets positiveCounts() {
    return counts;
  }

  long zeros() {
    return zeros;
  }

  long leastPositive() {
    return leastPositive;
  }

  long greatest() {
    return greatest;
  }

  double mean(long unit) {
    return sum.mean(count(), unit);
  }

  Ratio meanByTrial() {
    return pairs().mean(count(), sum.value(), loneSquares.value());
  }

  /** The share of all values that lie in a bucket or below it. */
  Ratio shareThrough(int bucket) {
    return pairs().shareThrough(bucket, zeros + counts.sumThrough(bucket).longValue(), count());
  }
}
