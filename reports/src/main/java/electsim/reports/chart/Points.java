package electsim.reports.chart;

import electsim.reports.chart.Scale.Unit;
import electsim.scenarios.results.Csv;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/**
 * A chart's numbers as CSV: a row for each, which says where it belongs and then gives the value
 * and its interval. One that does not apply is empty, and one beyond the limit is {@code Inf}.
 */
final class Points {
  /** Enough for a nanosecond in a quarter of an hour, and too few to show a double's rounding. */
  private static final MathContext DIGITS = new MathContext(12);

  private final StringBuilder text = new StringBuilder();

  /** Begins with the titles of the columns that place a value. */
  Points(List<String> places, Scale values) {
    places.forEach(place -> text.append(Csv.text(place)).append(','));
    text.append(Csv.text(heading(values))).append(",low,high\n");
  }

  /** A scale's title, with the unit of its numbers. */
  static String heading(Scale scale) {
    String title = scale.title().isEmpty() ? "label" : scale.title();
    return switch (scale.unit()) {
      case MILLISECONDS -> title + " (ms)";
      case SHARE -> title + " (0 to 1)";
      case NUMBER, NAME -> title;
    };
  }

  /** The cell for a place on a scale. */
  static String cell(Scale scale, double value) {
    return scale.unit() == Unit.NAME ? Csv.text(scale.format(value)) : number(value);
  }

  /** Adds a row. Its first cells come from {@link #cell} and {@link Csv#text}. */
  void add(List<String> cells, Estimate figure) {
    boolean bounded = figure.low() < figure.high();
    cells.forEach(cell -> text.append(cell).append(','));
    text.append(number(figure.value())).append(',');
    text.append(bounded ? number(figure.low()) + "," + number(figure.high()) : ",").append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "" : value > 0 ? "Inf" : "-Inf";
    }
    return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
  }
}
