package electsim.experiments.tune;

import electsim.experiments.tune.Advice.Rate;
import electsim.experiments.tune.Advice.Side;
import electsim.reports.chart.Estimate;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws what a shorter timeout gains, and what it costs. */
record TradeOffCharts(Advice advice, Budget budget) {
  List<Figure> figures() {
    List<Figure> figures = new ArrayList<>();
    if (advice.tradeOff().stream().anyMatch(point -> point.needlessElections().count() > 0)) {
      figures.add(new Figure("trade-off-" + advice.title(), cost()));
    }
    figures.add(new Figure("failover-" + advice.title(), gain()));
    return figures;
  }

  private LineChart cost() {
    LineChart chart =
        new LineChart(
            "Needless elections against failover time",
            advice.title()
                + ". The band is a 90% interval; a ring with no elections is at its bound",
            Scale.time("p99 failover"),
            Scale.number("Needless elections per " + budget.per()).logarithmic());
    List<Point> line = new ArrayList<>();
    DoubleSummaryStatistics across = new DoubleSummaryStatistics();
    for (Advice.Point point : advice.tradeOff()) {
      Rate rate = point.needlessElections();
      Double p99Ms = point.p99Ms();
      if (p99Ms != null && rate.count() > 0) {
        line.add(new Point(p99Ms, new Estimate(rate.rate(), rate.lower(), rate.upper())));
        across.accept(p99Ms);
      }
    }
    chart.addLine("Timeouts tried", pen(), line);
    for (Side side : sides()) {
      Rate rate = side.needlessElections();
      Double p99Ms = side.p99Ms();
      if (p99Ms != null) {
        String label = name(side) + (rate.count() == 0 ? " (at most)" : "");
        chart.addRing(
            label, pen(side), new Point(p99Ms, rate.count() == 0 ? rate.upper() : rate.rate()));
        across.accept(p99Ms);
      }
    }
    chart.addCurve(
        "Budget",
        Pen.NEUTRAL.dashed(1),
        List.of(
            new Point(across.getMin(), budget.count()),
            new Point(across.getMax(), budget.count())));
    return chart;
  }

  private LineChart gain() {
    LineChart chart =
        new LineChart(
            "Failover time against the timeout",
            advice.title() + ", for the slowest kind of loss",
            Scale.time("Timeout"),
            Scale.time("p99 failover"));
    chart.addLine(
        "Timeouts tried",
        pen(),
        advice.tradeOff().stream().map(each -> point(each.timeoutMs(), each.p99Ms())).toList());
    for (Side side : sides()) {
      chart.addRing(name(side), pen(side), point(side.timeoutMs(), side.p99Ms()));
    }
    return chart;
  }

  private static Point point(double timeoutMs, @Nullable Double p99Ms) {
    return new Point(timeoutMs, Objects.requireNonNullElse(p99Ms, Double.POSITIVE_INFINITY));
  }

  private List<Side> sides() {
    return advice.change() ? List.of(advice.before(), advice.outcome()) : List.of(advice.before());
  }

  private String name(Side side) {
    return side.equals(advice.before()) ? "Present" : "Recommended";
  }

  private Pen pen() {
    return Palette.ofType(advice.type());
  }

  private Pen pen(Side side) {
    return side.equals(advice.before()) ? Pen.NEUTRAL : pen().tinted(-0.3);
  }
}
