package electsim.reports.chart;

import electsim.reports.chart.LabelledAxis.Mark;
import electsim.reports.chart.Scale.Spacing;
import electsim.reports.chart.Scale.Unit;
import electsim.reports.table.Format.DurationUnit;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/**
 * A {@link Scale} fitted to data. It maps values to positions on a linear axis, so that plots need
 * not know whether it is logarithmic.
 */
final class Ruler {
  private static final double MARGIN = 0.03;

  private final Scale scale;
  private final boolean logarithmic;
  private final double start;
  private final double end;

  /**
   * Fits the scale to the finite values.
   *
   * @param fromZero whether a linear axis reaches zero even if the data stay far from it
   */
  Ruler(Scale scale, DoubleStream data, boolean fromZero) {
    this.scale = scale;
    boolean forced = scale.spacing() == Spacing.LOGARITHMIC;
    DoubleSummaryStatistics values =
        data.filter(value -> Double.isFinite(value) && (value > 0 || !forced)).summaryStatistics();
    double min = values.getCount() == 0 ? 1 : values.getMin();
    double max = values.getCount() == 0 ? 1 : values.getMax();
    logarithmic =
        forced
            || (scale.spacing() == Spacing.AUTOMATIC
                && min > 0
                && Scale.areFarApart(DoubleStream.of(min, max)));
    if (scale.unit() == Unit.NAME) {
      start = -0.5;
      end = Math.max(1, scale.names().size()) - 0.5;
    } else if (logarithmic) {
      double decades = Math.log10(max / min);
      // A narrow range grows downwards until it holds some ticks, so a share never passes 100%.
      end = Math.log10(max) + MARGIN * Math.max(1, decades);
      start = Math.min(end - 1, Math.log10(min) - MARGIN * decades);
    } else {
      double low = fromZero ? Math.min(0, min) : min;
      double high = fromZero ? Math.max(0, max) : max;
      double margin = high > low ? MARGIN * (high - low) : Math.max(1e-3, Math.abs(high) / 10);
      start = low == 0 && fromZero ? 0 : low - margin;
      end = high == 0 && low == 0 ? 1 : high + margin;
    }
  }

  boolean isLogarithmic() {
    return logarithmic;
  }

  double start() {
    return start;
  }

  double end() {
    return end;
  }

  /** Where a value lies, or NaN if it cannot be shown. */
  double position(double value) {
    double position = logarithmic ? Math.log10(value) : value;
    return Double.isFinite(position) ? position : Double.NaN;
  }

  /** Where a figure and its interval lie. An interval that has no end on this scale is left out. */
  Estimate position(Estimate figure) {
    double low = position(figure.low());
    double high = position(figure.high());
    return Double.isNaN(low + high)
        ? Estimate.exactly(position(figure.value()))
        : new Estimate(position(figure.value()), Math.max(start, low), high);
  }

  /** How far apart two values lie, as a share of the axis. */
  double distance(double from, double to) {
    return Math.abs(position(to) - position(from)) / (end - start);
  }

  /** Says, after a space, if it is logarithmic. */
  String spacingNote() {
    return logarithmic ? " (log scale)" : "";
  }

  /** For an axis whose labels have their units. */
  String title() {
    return scale.title() + spacingNote();
  }

  /** Makes the axis, which has about {@code length} pixels. */
  LabelledAxis axis(double length) {
    boolean sharedUnit = scale.unit() == Unit.MILLISECONDS && !logarithmic;
    String title = title() + (sharedUnit ? " (" + timeUnit().symbol + ")" : "");
    return axis(Lettering.BODY.wrap(title, length, Lettering.CENTRE), length, "");
  }

  /** For one of several panels. Each label has its unit. */
  LabelledAxis untitledAxis(double length) {
    String unit = scale.unit() == Unit.MILLISECONDS ? " " + timeUnit().symbol : "";
    return axis(Box.gap(0, 0), length, unit);
  }

  private DurationUnit timeUnit() {
    return DurationUnit.of(Math.max(-start, end) / 2);
  }

  private LabelledAxis axis(Box title, double length, String unit) {
    if (scale.unit() == Unit.NAME) {
      double room = Math.max(50, length / scale.names().size() - 12);
      return LabelledAxis.named(title, scale.names(), room, Lettering.CENTRE);
    }
    List<List<Mark>> choices = new ArrayList<>();
    if (!scale.ticks().isEmpty()) {
      choices.add(scale.ticks().stream().map(value -> mark(value, unit)).toList());
    }
    if (logarithmic) {
      List<List<Mark>> round =
          List.of(decades(1, 2, 3, 5, 7), decades(1, 2, 5), decades(1, 3), decades(1));
      // Each decade and a bit of range rules out the densest set that is left.
      choices.addAll(round.subList(Math.min(3, (int) ((end - start) / 1.15)), round.size()));
    } else {
      choices.addAll(List.of(steps(unit, 8), steps(unit, 5)));
    }
    return new LabelledAxis(title, start, end, choices);
  }

  /** What the number 1 stands for in a label of a linear axis. */
  private double unitSize() {
    return switch (scale.unit()) {
      case MILLISECONDS -> timeUnit().ms;
      case SHARE -> 0.01;
      case NUMBER, NAME -> 1;
    };
  }

  /** On a logarithmic axis each label has its own unit. Powers of ten are round only in seconds. */
  private Mark mark(double value, String unit) {
    DecimalFormat digits =
        new DecimalFormat("#,##0.#########", DecimalFormatSymbols.getInstance(Locale.ROOT));
    String text;
    if (scale.unit() == Unit.SHARE) {
      text = digits.format(100 * value) + "%";
    } else if (scale.unit() == Unit.MILLISECONDS && logarithmic) {
      text = value < 1000 ? digits.format(value) + " ms" : digits.format(value / 1000) + " s";
    } else {
      text = digits.format(value / unitSize()) + unit;
    }
    return new Mark(position(value), Lettering.SMALL.line(text));
  }

  /** At most about {@code most} round values, evenly spaced. */
  private List<Mark> steps(String unit, int most) {
    double least = (end - start) / unitSize() / most;
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double step = unitSize() * decade * (least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
    List<Mark> marks = new ArrayList<>();
    for (long i = (long) Math.ceil(start / step); i * step <= end; i++) {
      marks.add(mark(i * step, unit));
    }
    return marks;
  }

  private List<Mark> decades(int... multiples) {
    List<Mark> marks = new ArrayList<>();
    for (int power = (int) Math.floor(start); power <= end; power++) {
      for (int multiple : multiples) {
        Mark mark = mark(multiple * Math.pow(10, power), "");
        if (mark.position() >= start && mark.position() <= end) {
          marks.add(mark);
        }
      }
    }
    return marks;
  }
}
