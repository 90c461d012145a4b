package electsim.reports.chart;

import electsim.reports.table.Format;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * What an axis measures. Its range and ticks follow from the data.
 *
 * @param names what the values 0, 1, 2 and so on stand for, if the unit is {@link Unit#NAME}
 * @param ticks the values to label if they fit, before any round ones
 */
public record Scale(
    String title, Unit unit, Spacing spacing, List<String> names, List<Double> ticks) {
  private static final double FAR_APART = 40;

  /** What the numbers are. */
  public enum Unit {
    MILLISECONDS,
    /** From 0 to 1, shown as a percentage. */
    SHARE,
    NUMBER,
    NAME
  }

  /** How they are spread along the axis. */
  public enum Spacing {
    /** Logarithmic if all values are positive and far apart, otherwise linear. */
    AUTOMATIC,
    LINEAR,
    LOGARITHMIC
  }

  /** Times, given in milliseconds. The axis chooses its unit and shows it. */
  public static Scale time(String title) {
    return new Scale(title, Unit.MILLISECONDS, Spacing.AUTOMATIC, List.of(), List.of());
  }

  public static Scale share(String title) {
    return new Scale(title, Unit.SHARE, Spacing.LINEAR, List.of(), List.of());
  }

  /** Plain numbers. The title says of what. */
  public static Scale number(String title) {
    return new Scale(title, Unit.NUMBER, Spacing.AUTOMATIC, List.of(), List.of());
  }

  /** Evenly spaced names, at 0, 1, 2 and so on. */
  public static Scale named(String title, List<String> names) {
    return new Scale(title, Unit.NAME, Spacing.LINEAR, List.copyOf(names), List.of());
  }

  /** Whether a linear axis would flatten the least positive value against zero. */
  public static boolean areFarApart(DoubleStream values) {
    DoubleSummaryStatistics positive = values.filter(value -> value > 0).summaryStatistics();
    return positive.getMax() > FAR_APART * positive.getMin();
  }

  public Scale linear() {
    return new Scale(title, unit, Spacing.LINEAR, names, ticks);
  }

  /** Values of zero or less are left out. */
  public Scale logarithmic() {
    return new Scale(title, unit, Spacing.LOGARITHMIC, names, ticks);
  }

  /** Labels these values, such as those of a sweep, if there is room for them all. */
  public Scale ticking(List<Double> values) {
    return new Scale(title, unit, spacing, names, values.stream().sorted().toList());
  }

  /** Such as "169–173 ms"; empty if the figure has no interval, or none that shows. */
  public String interval(Estimate figure) {
    if (!figure.isKnown() || format(figure.low()).equals(format(figure.high()))) {
      return "";
    } else if (Double.isInfinite(figure.high())) {
      return "≥ " + format(figure.low());
    }
    return unit == Unit.MILLISECONDS
        ? Format.durations(figure.low(), figure.high())
        : format(figure.low()) + "–" + format(figure.high());
  }

  /** One value, with its unit. */
  public String format(double value) {
    return switch (unit) {
      case MILLISECONDS -> Format.duration(value);
      case SHARE -> Format.share(value);
      case NUMBER -> Format.number(value);
      case NAME -> names.get((int) value);
    };
  }
}
