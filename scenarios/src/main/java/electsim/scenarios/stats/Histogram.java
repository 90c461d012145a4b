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

  /** Takes a trial's only value. */
  public void add(long value) {
    if (record(value, 1)) {
      loneSquares.addProduct(value, value);
    }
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

  /** Tells whether the value adds to the sum. */
  private boolean record(long value, long times) {
    if (value == 0) {
      zeros += times;
    } else if (value > 0 && value != Outage.UNFINISHED) {
      positives += times;
      counts.add(Buckets.of(value), times);
      if (times == 1) {
        sum.add(value);
      } else {
        sum.addProduct(value, times);
      }
      leastPositive = Math.min(leastPositive, value);
      greatest = Math.max(greatest, value);
      return true;
    } else if (value == Outage.UNFINISHED) {
      unfinished += times;
    } else if (value != Outage.ABSENT) {
      throw new IllegalArgumentException("a figure cannot be negative: " + value);
    }
    return false;
  }

  private Pairs pairs() {
    if (pairs == null) {
      pairs = new Pairs();
    }
    return pairs;
  }

  public void merge(Histogram other) {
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
    return zeros + positives + unfinished;
  }

  public long unfinished() {
    return unfinished;
  }

  /** The spread of the values in multiples of {@code unit}, with some further percentiles. */
  public Statistic statistic(long unit, List<Percentile> further) {
    return new Ranking(this, unit).statistic(further, false);
  }

  /** As {@link #statistic}, with the curve that charts draw. */
  public Statistic statisticWithCurve(long unit, List<Percentile> further) {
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
