package electsim.scenarios.stats;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** A sum of longs from zero up, or of their products. It has three digits of 63 bits each. */
public final class ExactSum implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BITS = 63;
  private static final long LOW_HALF = 0xffff_ffffL;

  private long low;
  private long middle;
  private long high;

  public void add(long value) {
    add(value, 0);
  }

  void addProduct(long one, long other) {
    long bottom = one * other;
    add(bottom & Long.MAX_VALUE, (Math.multiplyHigh(one, other) << 1) | (bottom >>> BITS));
  }

  /** Adds the first so many values. Their halves cannot overflow, and so need no carries. */
  void addAll(long[] values, int count) {
    long lows = 0;
    long highs = 0;
    for (int i = 0; i < count; i++) {
      lows += values[i] & LOW_HALF;
      highs += values[i] >>> Integer.SIZE;
    }
    add(lows);
    addProduct(highs, 1L << Integer.SIZE);
  }

  /** As {@link #addAll}, for their squares. */
  void addSquares(long[] values, int count) {
    long lows = 0;
    long highs = 0;
    for (int i = 0; i < count; i++) {
      long value = values[i];
      if (value >>> Integer.SIZE == 0) {
        lows += (value * value) & LOW_HALF;
        highs += (value * value) >>> Integer.SIZE;
      } else {
        addProduct(value, value);
      }
    }
    add(lows);
    addProduct(highs, 1L << Integer.SIZE);
  }

  public void merge(ExactSum other) {
    add(other.low, other.middle);
    high += other.high;
  }

  /** A digit's sign bit is its carry. */
  private void add(long lowDigit, long middleDigit) {
    long lowSum = low + lowDigit;
    long middleSum = middle + middleDigit + (lowSum >>> BITS);
    low = lowSum & Long.MAX_VALUE;
    middle = middleSum & Long.MAX_VALUE;
    high += middleSum >>> BITS;
  }

  BigInteger value() {
    if (high == 0 && middle == 0) {
      return BigInteger.valueOf(low);
    }
    BigInteger upper = BigInteger.valueOf(high).shiftLeft(BITS).add(BigInteger.valueOf(middle));
    return upper.shiftLeft(BITS).add(BigInteger.valueOf(low));
  }

  /** The mean of {@code count} values, in multiples of {@code unit}. */
  public double mean(long count, long unit) {
    BigDecimal divisor = BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(unit));
    return new BigDecimal(value()).divide(divisor, new MathContext(15)).doubleValue();
  }
}
