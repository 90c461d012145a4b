package electsim.experiments.availability;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Key;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.reports.chart.RowChart;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.table.Format;
import electsim.scenarios.format.Expectation;
import electsim.scenarios.results.Identity;
import electsim.scenarios.results.LongRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The charts of a report on the long run. */
record AvailabilityCharts(List<LongRun> results) {
  private static final int MOST_ROWS = 60;
  private static final int MOST_CURVES = 8;
  private static final double LEAST_CHANCE = 1e-6;

  List<Figure> ofTheYear() {
    List<Figure> figures = new ArrayList<>(List.of(new Figure("downtime", downtime())));
    if (results.size() <= MOST_CURVES && results.stream().anyMatch(r -> !r.badYears().isEmpty())) {
      figures.add(new Figure("bad-years", badYears()));
    }
    return figures;
  }

  List<Figure> ofTheCauses() {
    List<CauseName> seen =
        Stream.of(CauseName.values())
            .filter(cause -> results.stream().anyMatch(result -> cause.shareIn(result) > 0))
            .toList();
    RowChart chart =
        new RowChart(
            "Why it is down",
            note("Beside each bar is the downtime in a year"),
            Scale.share("Share of the downtime").linear());
    seen.forEach(cause -> chart.addKey(new Key(cause.words, pen(cause), Key.Symbol.BOX)));
    for (LongRun result : rows()) {
      chart.addGroup(Identity.where(result.variant(), result.point()));
      Double ms = result.downtimeMsPerYear().mean();
      chart.addStack(
          result.label(),
          seen.stream().map(cause -> new RowChart.Part(pen(cause), cause.shareIn(result))).toList(),
          ms == null ? "not seen" : Format.duration(ms));
    }
    return seen.isEmpty() ? List.of() : List.of(new Figure("causes", chart));
  }

  private RowChart downtime() {
    RowChart chart =
        new RowChart(
            "Downtime in a year", note("The mean over the long run"), Scale.time("Downtime"));
    Palette palette = palette();
    for (LongRun result : rows()) {
      LongRun.Figure down = result.downtimeMsPerYear();
      chart.addGroup(Identity.where(result.variant(), result.point()));
      chart.addBar(
          result.label() + (down.mean() == null ? " (at most)" : ""),
          palette.pen(result.label()),
          down.mean() == null
              ? Estimate.exactly(down.high())
              : new Estimate(down.mean(), down.low(), down.high()));
    }
    return chart;
  }

  private LineChart badYears() {
    LineChart chart =
        new LineChart(
            "How bad a year can be",
            "The chance that one year has more downtime than this",
            Scale.time("Downtime in the year").logarithmic(),
            Scale.share("Chance").logarithmic());
    Palette palette = palette();
    for (LongRun result : results) {
      List<LongRun> alike = results.stream().filter(r -> r.label().equals(result.label())).toList();
      chart.addCurve(
          result.title(),
          palette.pen(result.label()).dashed(alike.indexOf(result)),
          result.badYears().stream()
              .filter(each -> each.chance() >= LEAST_CHANCE)
              .map(each -> new LineChart.Point(each.downtimeMs(), each.chance()))
              .toList());
    }
    LongRun.Risk objective = results.get(0).objective();
    chart.addRule(Expectation.spell(objective.percent()) + "%", objective.allowedMs());
    return chart;
  }

  private List<LongRun> rows() {
    return results.subList(0, Math.min(results.size(), MOST_ROWS));
  }

  private String note(String text) {
    return text
        + (results.size() > MOST_ROWS ? ". Only the first " + MOST_ROWS + " are drawn" : "");
  }

  Palette palette() {
    Map<String, String> types = new LinkedHashMap<>();
    results.forEach(result -> types.putIfAbsent(result.label(), result.type()));
    return new Palette(types);
  }

  private static Pen pen(CauseName cause) {
    return Palette.nth(List.of(CauseName.values()).indexOf(cause));
  }
}
