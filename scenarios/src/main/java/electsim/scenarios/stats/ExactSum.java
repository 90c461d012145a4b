package electsim.scenarios.stats;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** A sum of longs from zero up, or of their squares, in 192 bits: it cannot overflow. */
public final class ExactSum implements Serializable {
  private static final long serialVersionUID = 1;

  private long low;
  private long middle;
  private long high;

  public void add(long value) {
    add(value, 0);
  }

  void addSquare(long value) {
    add(value * value, Math.multiplyHigh(value, value));
  }

  public void merge(ExactSum other) {
    add(other.low, 0);
    addToMiddle(other.middle);
    high += other.high;
  }

  private void add(long lowPart, long middlePart) {
    long sum = low + lowPart;
    addToMiddle(middlePart + carry(low, lowPart, sum));
    low = sum;
  }

  private void addToMiddle(long part) {
    long sum = middle + part;
    high += carry(middle, part, sum);
    middle = sum;
  }

  private static long carry(long a, long b, long sum) {
    return ((a & b) | ((a | b) & ~sum)) >>> 63;
  }

  BigInteger value() {
    return unsigned(high).shiftLeft(64).or(unsigned(middle)).shiftLeft(64).or(unsigned(low));
  }

  /** The mean of {@code count} values, in multiples of {@code unit}. */
  public double mean(long count, long unit) {
    BigDecimal divisor = BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(unit));
    return new BigDecimal(value()).divide(divisor, new MathContext(15)).doubleValue();
  }

  private static BigInteger unsigned(long bits) {
    return new BigInteger(Long.toUnsignedString(bits));
  }
}
