package electsim.scenarios.stats;

import electsim.core.result.Outage;
import electsim.scenarios.results.Statistic;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;

/** The values of one figure, in memory that does not grow with their number. */
public final class Histogram implements Serializable {
  private static final long serialVersionUID = 1;

  private final Buckets counts = new Buckets();
  private final ExactSum sum = new ExactSum();
  private final ExactSum squares = new ExactSum();

  // Many figures are nearly always zero, so that case is only a count.
  private long zeros;
  private long positives;
  private long unfinished;
  private long leastPositive = Long.MAX_VALUE;
  private long greatest;

  /** Takes a value from zero up, {@link Outage#UNFINISHED} or {@link Outage#ABSENT}. */
  public void add(long value) {
    if (value == 0) {
      zeros++;
    } else if (value > 0 && value != Outage.UNFINISHED) {
      positives++;
      counts.increment(Buckets.of(value));
      sum.add(value);
      squares.addSquare(value);
      leastPositive = Math.min(leastPositive, value);
      greatest = Math.max(greatest, value);
    } else if (value == Outage.UNFINISHED) {
      unfinished++;
    } else if (value != Outage.ABSENT) {
      throw new IllegalArgumentException("a figure cannot be negative: " + value);
    }
  }

  /** Takes a time from zero up, or {@link Outage#UNFINISHED}, so many times. */
  void add(long value, long times) {
    for (long i = 0; i < times; i++) {
      add(value);
    }
  }

  /** How many values lie in the bucket of this one or below it. */
  long countAtMost(long value) {
    int last = Buckets.of(value);
    return zeros + Arrays.stream(counts.used()).filter(b -> b <= last).mapToLong(counts::get).sum();
  }

  public void merge(Histogram other) {
    counts.merge(other.counts, Long::sum);
    sum.merge(other.sum);
    squares.merge(other.squares);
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

  /** The spread of the values, in multiples of {@code unit}. */
  public Statistic statistic(long unit) {
    return new Ranking(this, unit).statistic(false);
  }

  /** As {@link #statistic}, with the curve that charts draw. */
  public Statistic statisticWithCurve(long unit) {
    return new Ranking(this, unit).statistic(true);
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

  /** The standard error of the mean, given two values or more. */
  double standardError() {
    BigInteger n = BigInteger.valueOf(count());
    double spread = squares.value().multiply(n).subtract(sum.value().pow(2)).doubleValue();
    return Math.sqrt(spread / (count() - 1)) / count();
  }
}
