package electsim.scenarios.stats;

import electsim.core.result.Outage;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * What a {@link Histogram} must know of the trials that gave it several values, in order to square
 * each trial's total without keeping the trials. It counts the ordered pairs of two values of one
 * trial, so a trial with one value adds nothing.
 */
final class Pairs implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int UNFINISHED = Buckets.of(Outage.UNFINISHED);

  /** An entry of the open trial is a bucket, shifted by so much, and a count. */
  private static final int COUNT_BITS = 46;

  private final Buckets byGreater = new Buckets();
  private final Buckets byFirst = new Buckets();

  /** The sum of the pairs' first values. */
  private BigInteger firstValues = BigInteger.ZERO;

  /** The sum of the squares of the trials' totals. */
  private BigInteger totalSquares = BigInteger.ZERO;

  /** How many values there are beyond the first of each trial. */
  private long extraValues;

  private long[] entries = new long[8];
  private int size;
  private long trialCount;
  private ExactSum trialTotal = new ExactSum();

  /** Takes one of the open trial's values, so many times. */
  void add(long value, long times) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
    }
    entries[size++] = ((long) Buckets.of(value) << COUNT_BITS) + times;
    trialCount += times;
    trialTotal.addProduct(value == Outage.UNFINISHED ? 0 : value, times);
  }

  void endTrial() {
    if (size == 0) {
      return;
    }
    Arrays.sort(entries, 0, size);
    long below = 0;
    for (int i = 0; i < size; i++) {
      int bucket = (int) (entries[i] >> COUNT_BITS);
      long times = entries[i] & ((1L << COUNT_BITS) - 1);
      byGreater.add(bucket, times * (2 * below + times - 1));
      byFirst.add(bucket, times * (trialCount - 1));
      below += times;
    }
    BigInteger total = trialTotal.value();
    firstValues = firstValues.add(total.multiply(BigInteger.valueOf(trialCount - 1)));
    totalSquares = totalSquares.add(total.pow(2));
    extraValues += trialCount - 1;
    size = 0;
    trialCount = 0;
    trialTotal = new ExactSum();
  }

  void merge(Pairs other) {
    byGreater.merge(other.byGreater, Long::sum);
    byFirst.merge(other.byFirst, Long::sum);
    firstValues = firstValues.add(other.firstValues);
    totalSquares = totalSquares.add(other.totalSquares);
    extraValues += other.extraValues;
  }

  long extraValues() {
    return extraValues;
  }

  /** The mean, given the sum of all values and that of the squares of those which came alone. */
  Ratio mean(long count, BigInteger sum, BigInteger loneSquares) {
    return ratio(sum, count, loneSquares.add(totalSquares), sum.add(firstValues));
  }

  /** The share of all values that lie in a bucket or below it, given how many do. */
  Ratio shareThrough(int bucket, long hits, long count) {
    BigInteger amount = BigInteger.valueOf(hits);
    return ratio(
        amount,
        count,
        amount.add(byGreater.sumThrough(bucket)),
        amount.add(byFirst.sumThrough(bucket)));
  }

  private Ratio ratio(BigInteger amount, long count, BigInteger squares, BigInteger products) {
    BigInteger all = BigInteger.valueOf(count);
    return new Ratio(amount, all, squares, all.add(byFirst.sumThrough(UNFINISHED)), products);
  }
}
