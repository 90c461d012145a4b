package electsim.core.model;

import java.math.BigDecimal;

/** Virtual time is a whole number of nanoseconds. These are its units. */
public final class Time {
  public static final long MICROSECOND = 1_000;
  public static final long MILLISECOND = 1_000 * MICROSECOND;
  public static final long SECOND = 1_000 * MILLISECOND;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;

  /** The longest time that may be set or drawn, a year. Sums of such times cannot overflow. */
  public static final long LIMIT = 365 * 24 * HOUR;

  /** The longest mean time between independent events. Their draws still stop at the limit. */
  public static final long CENTURY = 100 * LIMIT;

  private Time() {}

  public static long micros(double micros) {
    return Math.round(micros * MICROSECOND);
  }

  public static long millis(double millis) {
    return Math.round(millis * MILLISECOND);
  }

  public static long seconds(double seconds) {
    return Math.round(seconds * SECOND);
  }

  public static double toMillis(double nanos) {
    return nanos / MILLISECOND;
  }

  /** Spells a time exactly, as a scenario would: "250us", "1.5ms", "2s". */
  public static String format(long nanos) {
    long size = Math.abs(nanos);
    if (size >= SECOND) {
      return decimal(nanos, 9) + "s";
    }
    return size >= MILLISECOND || size == 0 ? decimal(nanos, 6) + "ms" : decimal(nanos, 3) + "us";
  }

  private static String decimal(long nanos, int scale) {
    return BigDecimal.valueOf(nanos, scale).stripTrailingZeros().toPlainString();
  }
}
