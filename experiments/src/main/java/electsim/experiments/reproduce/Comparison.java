package electsim.experiments.reproduce;

import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import java.util.List;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.apache.commons.math3.stat.interval.IntervalUtils;
import org.jspecify.annotations.Nullable;

/**
 * A simulated figure beside the one that it should match.
 *
 * @param figure its name, which ends in its unit if it has one
 * @param reference the measured, published or claimed value; null if there are only bounds
 * @param simulated null if unfinished outages make it unknowable
 * @param tolerance in words
 */
public record Comparison(
    String setUp,
    String figure,
    @Nullable Double reference,
    @Nullable Double simulated,
    @Nullable Double error,
    String tolerance,
    boolean met) {

  /** Met if the simulated value is within the share {@code tolerance} of the reference. */
  public static Comparison within(
      String setUp, String figure, double reference, @Nullable Double simulated, double tolerance) {
    Double error = error(reference, simulated);
    boolean met = error != null && Math.abs(error) <= tolerance;
    return new Comparison(setUp, figure, reference, simulated, error, Format.share(tolerance), met);
  }

  /** Met if the simulated median lies between the least and the greatest measured value. */
  static Comparison inRange(
      String setUp, String figure, Sample measured, @Nullable Double simulated) {
    double median = measured.lowerMedian();
    return new Comparison(
        setUp,
        figure,
        median,
        simulated,
        error(median, simulated),
        Format.number(measured.min()) + " to " + Format.number(measured.max()),
        simulated != null && simulated >= measured.min() && simulated <= measured.max());
  }

  /** Met if the simulated share lies in the exact 95% interval of a measured one. In percent. */
  static Comparison share(String setUp, String figure, int hits, int trials, double simulated) {
    ConfidenceInterval interval = IntervalUtils.getClopperPearsonInterval(trials, hits, 0.95);
    return new Comparison(
        setUp,
        figure,
        100.0 * hits / trials,
        100 * simulated,
        null,
        Math.round(100 * interval.getLowerBound())
            + " to "
            + Math.round(100 * interval.getUpperBound()),
        simulated >= interval.getLowerBound() && simulated <= interval.getUpperBound());
  }

  /** Met if the two cumulative distributions are nowhere further apart than {@code most}. */
  static Comparison distance(String setUp, Sample measured, Sample simulated, double most) {
    double distance = measured.distanceTo(simulated);
    return new Comparison(
        setUp, "KS distance", null, distance, null, Format.number(most), distance <= most);
  }

  private static @Nullable Double error(double reference, @Nullable Double simulated) {
    return simulated == null ? null : simulated / reference - 1;
  }

  /**
   * A row for each comparison.
   *
   * @param reference the title of that column, such as "measured"
   */
  public static Table table(String reference, List<Comparison> comparisons) {
    Table table =
        new Table(
            List.of(
                Column.text("set-up"),
                Column.text("figure"),
                Column.number(reference),
                Column.number("simulated"),
                Column.number("error"),
                Column.number("tolerance"),
                Column.text("verdict")));
    String previous = "";
    for (Comparison each : comparisons) {
      table.addRow(
          List.of(
              Cell.of(each.setUp.equals(previous) ? "" : each.setUp),
              Cell.of(each.figure),
              Cell.of(each.reference == null ? "" : Format.number(each.reference)),
              Cell.of(each.simulated == null ? Format.BEYOND_LIMIT : Format.number(each.simulated)),
              Cell.of(each.error == null ? "" : Format.change(each.error)),
              Cell.of(each.tolerance),
              Cell.of(each.met ? "within" : "OUTSIDE", Tone.of(each.met))));
      previous = each.setUp;
    }
    return table;
  }
}
