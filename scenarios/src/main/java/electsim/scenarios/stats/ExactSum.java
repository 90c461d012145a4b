package electsim.scenarios.stats;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** A sum of longs from zero up, or of their products. It has three digits of 63 bits each. */
public final class ExactSum implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BITS = 63;

  private long low;
  private long middle;
  private long high;

  public void add(long value) {
    low += value;
    if (low < 0) {
      add(0, 0);
    }
  }

  void addProduct(long one, long other) {
    long bottom = one * other;
    add(bottom & Long.MAX_VALUE, (Math.multiplyHigh(one, other) << 1) | (bottom >>> BITS));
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
