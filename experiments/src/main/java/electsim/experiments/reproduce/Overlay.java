package electsim.experiments.reproduce;

import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.summary.Estimates;
import electsim.reports.table.Format;
import electsim.scenarios.results.Statistic;
import java.util.List;

/** A measured distribution drawn over the simulated one. */
final class Overlay {
  static final Scale SHARE = Scale.share("Failovers done by then");

  private Overlay() {}

  /**
   * Draws one pair of curves.
   *
   * @param type the algorithm's, for its colour
   * @param axis the words for what is timed
   */
  static Figure of(String type, String title, String axis, Sample measured, Statistic simulated) {
    // A rare long failover would squeeze both curves against the axis.
    double range = measured.max() - measured.min();
    Double p95 = simulated.p95();
    double edgeMs = Math.max(measured.max() + range / 2, p95 == null ? 0 : p95);
    List<Point> all = Estimates.cumulative(simulated);
    boolean squeezed = all.stream().anyMatch(point -> point.x() > 2 * edgeMs - measured.min());
    List<Point> shown = all.stream().filter(point -> !squeezed || point.x() <= edgeMs).toList();
    String note = "";
    if (!shown.isEmpty() && shown.size() < all.size()) {
      note =
          "The slowest %s of simulated failovers are off the chart, up to %s."
              .formatted(
                  Format.share(1 - shown.get(shown.size() - 1).y().value()),
                  Format.duration(Estimates.part(simulated, simulated.max())));
    }
    LineChart chart = new LineChart(title, note, Scale.time(axis), SHARE);
    chart.addCurve(
        "measured, " + Format.count(measured.size(), "failover"),
        Pen.NEUTRAL.tinted(-0.7).dashed(1),
        measured.cumulative());
    chart.addCurve("simulated, " + Format.count(simulated.count()), Palette.ofType(type), shown);
    return new Figure(title, chart);
  }
}
