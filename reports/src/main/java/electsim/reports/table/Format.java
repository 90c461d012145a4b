package electsim.reports.table;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers as people read them: three significant digits and a unit. */
public final class Format {
  /** Stands for a figure that unfinished outages make unknowable, which is passed as infinity. */
  public static final String BEYOND_LIMIT = "> limit";

  /** Stands for a figure that does not apply, which is passed as NaN. */
  public static final String NONE = "-";

  private static final MathContext DIGITS = new MathContext(3);
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");

  private Format() {}

  /** Such as "0.25 ms", "171 ms", "1.13 s" or "20 min". */
  public static String duration(double ms) {
    if (!Double.isFinite(ms)) {
      return number(ms);
    }
    DurationUnit unit = DurationUnit.of(ms);
    return number(ms / unit.ms) + " " + unit.symbol;
  }

  /** Such as "1.12–1.14 s". */
  public static String durations(double lowMs, double highMs) {
    if (!Double.isFinite(highMs) || DurationUnit.of(lowMs) != DurationUnit.of(highMs)) {
      return duration(lowMs) + " – " + duration(highMs);
    }
    return number(lowMs / DurationUnit.of(highMs).ms) + "–" + duration(highMs);
  }

  /** Such as "0.0123", "4.2" or "12,346": whole digits are never rounded away. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? NONE : BEYOND_LIMIT;
    }
    if (Math.abs(value) >= 999.5) {
      return count(Math.round(value));
    }
    return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
  }

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "1 trial" or "2,000 trials". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as "97%" or "0.04%". Only all is "100%", and only none is "0%". */
  public static String share(double share) {
    if (!Double.isFinite(share)) {
      return number(share);
    }
    BigDecimal percent = BigDecimal.valueOf(share).movePointRight(2);
    BigDecimal hundred = BigDecimal.valueOf(100);
    BigDecimal rounded = percent.round(new MathContext(2));
    if (share > 1) {
      return count(Math.round(100 * share)) + "%";
    } else if (share < 1 && rounded.compareTo(hundred) == 0) {
      rounded = hundred.subtract(hundred.subtract(percent).round(new MathContext(1)));
    }
    return rounded.stripTrailingZeros().toPlainString() + "%";
  }

  /** Such as "+3.2%". */
  public static String change(double share) {
    if (Math.abs(share) < 0.0005) {
      return "0.0%";
    }
    return Double.isFinite(share) ? String.format(Locale.ROOT, "%+.1f%%", 100 * share) : NONE;
  }

  /** Such as "a, b and c". */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** A user's text without the characters that steer a terminal or that XML forbids. */
  public static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }

  /** The unit in which a time reads best. */
  public enum DurationUnit {
    MILLISECONDS("ms", 1),
    SECONDS("s", 1_000),
    MINUTES("min", 60_000),
    HOURS("h", 3_600_000);

    public final String symbol;
    public final double ms;

    DurationUnit(String symbol, double ms) {
      this.symbol = symbol;
      this.ms = ms;
    }

    /** Seconds reach up to 1,000, because the timeouts of real systems are given in them. */
    public static DurationUnit of(double ms) {
      double size = Math.abs(ms);
      if (size < 999.5) {
        return MILLISECONDS;
      } else if (size <= 1_000 * SECONDS.ms) {
        return SECONDS;
      }
      return size < 2 * HOURS.ms ? MINUTES : HOURS;
    }
  }
}
