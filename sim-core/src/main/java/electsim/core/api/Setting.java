package electsim.core.api;

import static electsim.core.model.InvalidSetting.require;

import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares one of an algorithm's settings. Make one with a factory such as {@link #time}, keep it
 * in a constant, list it in {@link Algorithm#settings}, and read its value with {@link
 * Settings#get}. Reading it from a scenario, checking it, listing it and its place in the schema
 * all follow from the declaration.
 *
 * @param <T> the Java type of its value
 * @param name its key in a scenario
 * @param defaultValue null if the algorithm derives it, which the description then explains
 * @param description a line for {@code electsim algorithms} and the schema
 * @param min the least value of a number, time or size; for a distribution, 0 if it may be zero
 * @param max the greatest value of a number, time or size
 * @param choices the words of a {@link #choice}, or the series of a {@link #version}
 * @param perNode whether a single node may have its own value
 */
public record Setting<T>(
    String name,
    Kind kind,
    @Nullable T defaultValue,
    String description,
    double min,
    double max,
    List<String> choices,
    boolean perNode) {

  /** How a value is written, and its Java type. */
  public enum Kind {
    /** A time with a unit, as nanoseconds. */
    TIME(Long.class),
    /** As {@link #TIME}, or bare milliseconds because the real system takes those. */
    MILLIS(Long.class),
    /** A random time, or a constant one. */
    DISTRIBUTION(Distribution.class),
    /** A whole number. */
    INTEGER(Integer.class),
    /** Any number. */
    NUMBER(Double.class),
    /** A size such as "100MB", as bytes. */
    BYTES(Long.class),
    /** True or false. */
    FLAG(Boolean.class),
    /** One of some words. A choice that looks like a boolean or a number may be written as one. */
    CHOICE(String.class),
    /** Text that the algorithm checks. If it looks like a number, it may be written as one. */
    TEXT(String.class),
    /** The text of a {@link Release}, of one of the series that the choices name. */
    RELEASE(String.class);

    private final Class<?> type;

    Kind(Class<?> type) {
      this.type = type;
    }
  }

  /** A time above zero. */
  public static Setting<Long> time(String name, long defaultNanos, String description) {
    return of(name, Kind.TIME, defaultNanos, description).range(1, Time.LIMIT);
  }

  /** A time above zero that the real system takes in bare milliseconds. */
  public static Setting<Long> millis(String name, long defaultMillis, String description) {
    return of(name, Kind.MILLIS, defaultMillis * Time.MILLISECOND, description)
        .range(1, Time.LIMIT);
  }

  /** A random time that is not always zero. */
  public static Setting<Distribution> distribution(
      String name, Distribution defaultValue, String description) {
    return of(name, Kind.DISTRIBUTION, defaultValue, description).range(1, Time.LIMIT);
  }

  /**
   * Time that a real server spends on its own work: lognormal by default, and it may be zero.
   *
   * @param span from when to when
   */
  public static Setting<Distribution> overhead(
      String name, double medianMillis, double p99Millis, String span) {
    Distribution time =
        new Distribution.Lognormal(Time.millis(medianMillis), Time.millis(p99Millis));
    return distribution(name, time, "Overhead. " + span).orZero();
  }

  /** A whole number from 1 to a million. */
  public static Setting<Integer> integer(String name, int defaultValue, String description) {
    return of(name, Kind.INTEGER, defaultValue, description).range(1, 1_000_000);
  }

  /** A number from 0 to a million. */
  public static Setting<Double> number(String name, double defaultValue, String description) {
    return of(name, Kind.NUMBER, defaultValue, description).range(0, 1_000_000);
  }

  /** A size from zero to a petabyte. */
  public static Setting<Long> bytes(String name, long defaultBytes, String description) {
    return of(name, Kind.BYTES, defaultBytes, description).range(0, 1e15);
  }

  /** A switch that is true or false. */
  public static Setting<Boolean> flag(String name, boolean defaultValue, String description) {
    return of(name, Kind.FLAG, defaultValue, description);
  }

  /** One of the choices, the first by default. */
  public static Setting<String> choice(String name, List<String> choices, String description) {
    return new Setting<>(name, Kind.CHOICE, choices.get(0), description, 0, 0, choices, true);
  }

  /** Any text. Check it in {@link Algorithm#configure}. */
  public static Setting<String> text(String name, String defaultValue, String description) {
    return of(name, Kind.TEXT, defaultValue, description);
  }

  /**
   * The setting {@code version}, which {@link Settings#release} reads. A change to the version of
   * all algorithms reaches only those that have such a release.
   *
   * @param series those that are modelled, such as "3.5" or "6.x"
   */
  public static Setting<String> version(
      String defaultValue, List<String> series, String description) {
    return new Setting<>("version", Kind.RELEASE, defaultValue, description, 0, 0, series, true);
  }

  private static <T> Setting<T> of(String name, Kind kind, T defaultValue, String description) {
    return new Setting<>(name, kind, defaultValue, description, 0, 0, List.of(), true);
  }

  /** The same setting within other bounds, both included. Those of a time are nanoseconds. */
  public Setting<T> range(double least, double most) {
    return new Setting<>(name, kind, defaultValue, description, least, most, choices, perNode);
  }

  /** The same setting, but it may also be zero. */
  public Setting<T> orZero() {
    return range(0, max);
  }

  /** The same setting with another default, as for a second product that shares it. */
  public Setting<T> withDefault(T value) {
    return new Setting<>(name, kind, value, description, min, max, choices, perNode);
  }

  /** The same setting with no default. Read it with {@link Settings#find}. */
  public Setting<T> withoutDefault() {
    return new Setting<>(name, kind, null, description, min, max, choices, perNode);
  }

  /** The same setting, but one that all nodes must share. */
  public Setting<T> clusterWide() {
    return new Setting<>(name, kind, defaultValue, description, min, max, choices, false);
  }

  /** Throws {@link electsim.core.model.InvalidSetting} unless this setting may have the value. */
  public void check(Object value) {
    require(kind.type.isInstance(value), name, "must be of type " + kind.type.getSimpleName());
    if (value instanceof Distribution distribution) {
      require(min == 0 || !distribution.isZero(), name, "must be above zero");
    } else if (kind == Kind.CHOICE && value instanceof String word) {
      require(choices.contains(word), name, "must be one of " + String.join(", ", choices));
    } else if (kind == Kind.RELEASE && value instanceof String text) {
      require(
          hasRelease(text),
          name,
          "must be a release of " + String.join(", ", choices) + " (" + description + ")");
    } else if (value instanceof Number number) {
      require(min <= 0 || number.doubleValue() > 0, name, "must be above zero");
      require(number.doubleValue() >= min, name, "must be at least " + spell(min));
      require(number.doubleValue() <= max, name, "must be at most " + spell(max));
    }
  }

  /** Whether the text names a release of one of the series of this {@link #version}. */
  public boolean hasRelease(String text) {
    return Release.parse(text).stream()
        .anyMatch(
            release ->
                choices.stream()
                    .flatMap(each -> Release.parse(each).stream())
                    .anyMatch(release::isOf));
  }

  private String spell(double bound) {
    return kind == Kind.TIME || kind == Kind.MILLIS
        ? Time.format((long) bound)
        : BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }
}
