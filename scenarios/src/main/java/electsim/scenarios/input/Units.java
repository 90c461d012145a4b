package electsim.scenarios.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Time;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shapes of quantities: times, sizes and bandwidths. */
public final class Units {
  private static final String AMOUNT =
      "^\\s*(\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})((?:[eE][-+]?\\d{1,2})?)\\s*";
  private static final String TIME_UNIT = "([nNuUµμmM]?[sS]|m|min|h|d|y)";
  private static final Pattern TIME_TEXT = Pattern.compile(AMOUNT + TIME_UNIT + "\\s*$");
  private static final Pattern BARE_TEXT = Pattern.compile(AMOUNT + "$");
  private static final Pattern SIZE_TEXT = Pattern.compile(AMOUNT + "([kKmMgGtTpP]i?)?[bB]\\s*$");
  private static final Pattern RATE_TEXT =
      Pattern.compile(AMOUNT + "([kKmMgGtT]i?)?(b|bit|B)(?:ps|/s)\\s*$");
  private static final long MAX_BYTES = 1_000_000_000_000_000_000L;

  /** A time with a unit, as nanoseconds. */
  public static final Shape<Long> TIME = Scalars.of(text(TIME_TEXT), Units::time);

  /** As {@link #TIME}, but up to a century: the mean time between rare events. */
  public static final Shape<Long> MEAN_TIME =
      Scalars.of(text(TIME_TEXT), value -> time(value, Time.CENTURY));

  /** As {@link #TIME}, but not zero. */
  public static final Shape<Long> PERIOD = Scalars.of(text(TIME_TEXT), Units::period);

  /** As {@link #TIME}, or a bare number of milliseconds. */
  public static final Shape<Long> MILLIS =
      Scalars.of(Shape.anyOf(text(TIME_TEXT), text(BARE_TEXT), number()), Units::millis);

  /** A size such as "100MB" or "1GiB", or a bare number of bytes. */
  public static final Shape<Long> BYTES =
      Scalars.of(Shape.anyOf(text(SIZE_TEXT), number()), Units::bytes);

  /** A rate such as "1Gbps" or "100MB/s", as bytes a second. */
  public static final Shape<Double> BANDWIDTH = Scalars.of(text(RATE_TEXT), Units::bandwidth);

  private Units() {}

  /** Reads a flag's time, such as that of {@code --time-limit 30s}, as nanoseconds. */
  public static long parseTime(String flag, String text) {
    return ValueParser.parseArgument(text, new Origin("the command line", 0, flag)).as(TIME);
  }

  /** Spells a size exactly, as a scenario would. */
  public static String formatBytes(long bytes) {
    for (int power = 5; power > 0 && bytes > 0; power--) {
      String prefix = "KMGTP".substring(power - 1, power);
      for (String unit : new String[] {prefix, prefix + "i"}) {
        if (bytes % multiple(unit) == 0) {
          return bytes / multiple(unit) + unit + "B";
        }
      }
    }
    return bytes + "B";
  }

  private static long time(Value value) {
    return time(value, Time.LIMIT);
  }

  private static long time(Value value, long limitNanos) {
    String text = value.scalar().asText();
    Matcher time = TIME_TEXT.matcher(text);
    if (time.matches()) {
      return nanos(value, amount(time), unitNanos(time.group(3)), limitNanos);
    }
    if (BARE_TEXT.matcher(text).matches()) {
      throw value.error("needs a unit, such as \"" + text + "ms\" (us, ms, s, m or h)");
    }
    throw value.mustBe(
        text.startsWith("-") ? "zero or more" : "a time such as \"250us\", \"1.5ms\" or \"2s\"");
  }

  private static long period(Value value) {
    long nanos = time(value);
    if (nanos == 0) {
      throw value.error("must be above zero");
    }
    return nanos;
  }

  private static long millis(Value value) {
    Matcher bare = BARE_TEXT.matcher(value.scalar().asText());
    return bare.matches() ? nanos(value, amount(bare), Time.MILLISECOND, Time.LIMIT) : time(value);
  }

  private static long nanos(Value value, BigDecimal amount, long unitNanos, long limitNanos) {
    BigDecimal nanos = amount.multiply(BigDecimal.valueOf(unitNanos));
    if (nanos.compareTo(BigDecimal.valueOf(limitNanos)) > 0) {
      throw value.mustBe(limitNanos == Time.LIMIT ? "at most a year" : "at most 100 years");
    }
    if (nanos.signum() > 0 && nanos.compareTo(BigDecimal.ONE) < 0) {
      throw value.mustBe("zero or at least a nanosecond");
    }
    return nanos.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  private static long unitNanos(String unit) {
    return switch (unit.toLowerCase(Locale.ROOT)) {
      case "ns" -> 1;
      case "ms" -> Time.MILLISECOND;
      case "s" -> Time.SECOND;
      case "m", "min" -> Time.MINUTE;
      case "h" -> Time.HOUR;
      case "d" -> 24 * Time.HOUR;
      case "y" -> Time.LIMIT;
      default -> Time.MICROSECOND;
    };
  }

  private static long bytes(Value value) {
    String text = value.scalar().asText();
    Matcher size = SIZE_TEXT.matcher(value.scalar().isNumber() ? text + "B" : text);
    double bytes = size.matches() ? scaled(size) : -1;
    if (bytes < 0 || bytes > (double) MAX_BYTES) {
      throw value.mustBe("a size such as \"100MB\" or \"2GiB\"");
    }
    return Math.round(bytes);
  }

  private static double bandwidth(Value value) {
    Matcher rate = RATE_TEXT.matcher(value.scalar().asText());
    if (!rate.matches() || amount(rate).signum() == 0) {
      throw value.mustBe("a rate above zero, such as \"1Gbps\" (bits) or \"100MB/s\" (bytes)");
    }
    return scaled(rate) / (rate.group(4).equals("B") ? 1 : 8);
  }

  private static double scaled(Matcher quantity) {
    String prefix = quantity.group(3);
    long multiple = prefix == null ? 1 : multiple(prefix);
    return amount(quantity).multiply(BigDecimal.valueOf(multiple)).doubleValue();
  }

  private static long multiple(String prefix) {
    int power = "KMGTP".indexOf(Character.toUpperCase(prefix.charAt(0))) + 1;
    return BigDecimal.valueOf(prefix.endsWith("i") ? 1024 : 1000).pow(power).longValueExact();
  }

  private static BigDecimal amount(Matcher quantity) {
    return new BigDecimal(quantity.group(1) + quantity.group(2));
  }

  private static ObjectNode text(Pattern pattern) {
    return Shape.schemaOf("string").put("pattern", pattern.pattern());
  }

  private static ObjectNode number() {
    return Shape.schemaOf("number").put("minimum", 0);
  }
}
