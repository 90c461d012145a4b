package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.HeatMap;
import electsim.reports.chart.Key;
import electsim.reports.chart.Key.Symbol;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.Pen;
import electsim.reports.chart.RowChart;
import electsim.reports.chart.RowChart.Part;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.table.Format;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * The charts that compare results side by side. Each shows as many as stay readable, and says so.
 */
final class OutageCharts {
  private static final int MOST_ROWS = 32;

  private static final int MOST_DISTRIBUTIONS = 3;
  private static final int MOST_COLUMNS = 40;
  private static final int LEAST_FOR_TAIL = 10;
  private static final int FEW = Panel.MOST_CURVES;

  /** How far each phase's colour is from its algorithm's. */
  private static final List<Double> PHASE_TINTS = List.of(0.62, 0.0, -0.55);

  private OutageCharts() {}

  static List<Figure> of(Outcomes outcomes) {
    Outcomes down = outcomes.where(result -> result.outages() > 0);
    Outcomes phased = outcomes.where(result -> Phases.of(result).isPresent());
    Outcomes elected = outcomes.where(result -> !result.winners().isEmpty());
    List<Figure> figures = new ArrayList<>();
    Outcomes interrupted = outcomes.where(result -> result.headline().count() > 0);
    if (!interrupted.all().isEmpty()) {
      figures.add(new Figure("outages", percentiles(interrupted)));
    }
    if (!phased.all().isEmpty()) {
      figures.add(new Figure("phases", phases(phased, phased.all().size() < down.all().size())));
    }
    Outcomes recovered =
        outcomes.where(result -> result.headline().count() > result.headline().unfinished());
    Panel.of(recovered, outcomes.isSwept() ? 2 : MOST_DISTRIBUTIONS)
        .forEach(panel -> figures.addAll(distributions(panel)));
    figures.addAll(ClientCharts.of(outcomes));
    if (outcomes.isEventful() && Measure.UNAVAILABLE.occursIn(outcomes)) {
      figures.add(new Figure("unavailable", bars(outcomes, Measure.UNAVAILABLE)));
    }
    if (outcomes.any(result -> !result.messagesByType().isEmpty())) {
      figures.add(new Figure("messages", messages(outcomes)));
    }
    if (!elected.all().isEmpty()) {
      // Small clusters would vanish in the shared columns of large ones.
      Outcomes small = elected.where(result -> result.leaderlessMsByNode().size() <= MOST_COLUMNS);
      figures.add(new Figure("winners", winners(small.all().isEmpty() ? elected : small, elected)));
    }
    return figures;
  }

  private static RowChart percentiles(Outcomes outcomes) {
    String note = "A figure from too few trials has no interval." + cut(outcomes, rows(outcomes));
    RowChart chart =
        new RowChart("How long an outage lasts", note, Scale.time(outcomes.headlineTitle()));
    chart.addKey(new Key("median", Pen.NEUTRAL, Symbol.DOT));
    chart.addKey(new Key("p99", Pen.NEUTRAL, Symbol.RING));
    addRows(
        chart, outcomes, (rows, o) -> rows.addDotAndRing(o.label(), o.pen(), o.median(), o.p99()));
    return chart;
  }

  private static RowChart phases(Outcomes outcomes, boolean someUnknown) {
    String note =
        "Of outages that an election ends, with their mean length."
            + (someUnknown ? " Results without one are left out." : "")
            + cut(outcomes, rows(outcomes));
    RowChart chart = new RowChart("Where the time goes", note, Scale.share("Share of the outage"));
    for (int i = 0; i < PHASE_TINTS.size(); i++) {
      chart.addKey(
          new Key(Phases.NAMES.get(i), Pen.NEUTRAL.tinted(PHASE_TINTS.get(i)), Symbol.BOX));
    }
    addRows(chart, outcomes, OutageCharts::addPhases);
    return chart;
  }

  private static void addPhases(RowChart chart, Outcome outcome) {
    Phases phases = Phases.of(outcome.result()).orElseThrow();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < PHASE_TINTS.size(); i++) {
      double share = phases.partsMs().get(i) / phases.totalMs();
      parts.add(new Part(outcome.pen().tinted(PHASE_TINTS.get(i)), share));
    }
    chart.addStack(outcome.label(), parts, Format.duration(phases.totalMs()));
  }

  private static RowChart bars(Outcomes outcomes, Measure measure) {
    String note = "Means over the trials." + cut(outcomes, rows(outcomes));
    RowChart chart = new RowChart(measure.scale().title(), note, measure.scale());
    addRows(chart, outcomes, (rows, o) -> rows.addBar(o.label(), o.pen(), measure.of(o)));
    return chart;
  }

  private static void addRows(
      RowChart chart, Outcomes outcomes, BiConsumer<RowChart, Outcome> add) {
    rows(outcomes)
        .groups()
        .forEach(
            (heading, group) -> {
              chart.addGroup(heading);
              group.forEach(outcome -> add.accept(chart, outcome));
            });
  }

  private static List<Figure> distributions(Panel panel) {
    boolean unfinished = panel.outcomes().stream().anyMatch(o -> o.headline().unfinished() > 0);
    String note =
        ((unfinished ? "A curve stops short if some outages never end." : "") + panel.note())
            .strip();
    Scale time = Scale.time(new Outcomes(panel.outcomes()).headlineTitle());
    LineChart body =
        new LineChart(
            panel.title("Distribution of outages"),
            note,
            time,
            Scale.share("Outages over by then"));
    LineChart tail =
        new LineChart(
            panel.title("The tail"), note, time, Scale.share("Outages still open").logarithmic());
    for (Outcome outcome : panel.outcomes()) {
      body.addCurve(outcome.label(), panel.pen(outcome), Estimates.cumulative(outcome.headline()));
      tail.addCurve(outcome.label(), panel.pen(outcome), Estimates.tail(outcome.headline()));
    }
    List<Double> deadlinesMs =
        panel.outcomes().stream()
            .map(o -> o.result().deadline())
            .filter(Objects::nonNull)
            .map(Result.Deadline::limitMs)
            .distinct()
            .toList();
    for (double deadlineMs : deadlinesMs) {
      body.addRule("deadline", deadlineMs);
      tail.addRule("deadline", deadlineMs);
    }
    Figure distribution = new Figure(panel.name("distribution"), body);
    boolean hasTail =
        panel.outcomes().stream().anyMatch(o -> o.headline().count() >= LEAST_FOR_TAIL);
    return hasTail
        ? List.of(distribution, new Figure(panel.name("tail"), tail))
        : List.of(distribution);
  }

  private static RowChart messages(Outcomes outcomes) {
    List<Outcome> shown = outcomes.sample(FEW).all();
    int mostRows = Math.max(4, MOST_ROWS * 2 / 3 / shown.size());
    String note =
        "Heartbeats count too, so a longer trial has more." + cut(outcomes, new Outcomes(shown));
    Scale scale = Scale.number("Mean sent per trial");
    // A rare type must not make the axis logarithmic; only algorithms far apart should.
    boolean farApart =
        Scale.areFarApart(shown.stream().mapToDouble(o -> Measure.MESSAGES.of(o).value()));
    RowChart chart =
        new RowChart("Messages by type", note, farApart ? scale.logarithmic() : scale.linear());
    for (Outcome outcome : shown) {
      chart.addGroup(outcome.title());
      List<Map.Entry<String, Double>> types =
          new ArrayList<>(outcome.result().messagesByType().entrySet());
      types.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
      if (types.size() > mostRows) {
        List<Map.Entry<String, Double>> rare = types.subList(mostRows - 1, types.size());
        Map.Entry<String, Double> rest =
            Map.entry(
                rare.size() + " other types", rare.stream().mapToDouble(Map.Entry::getValue).sum());
        rare.clear();
        types.add(rest);
      }
      types.forEach(
          type -> chart.addBar(type.getKey(), outcome.pen(), Estimate.exactly(type.getValue())));
    }
    return chart;
  }

  private static HeatMap winners(Outcomes alike, Outcomes outcomes) {
    List<Outcome> shown = alike.sample(outcomes.isSwept() ? FEW : MOST_ROWS / 2).all();
    List<Integer> ids =
        shown.stream()
            .map(outcome -> outcome.result().leaderlessMsByNode().keySet())
            .flatMap(Collection::stream)
            .distinct()
            .sorted()
            .toList();
    // Large clusters share columns, so that a cell stays wide enough to see.
    int perColumn = (ids.size() + MOST_COLUMNS - 1) / MOST_COLUMNS;
    List<List<Integer>> columns =
        IntStream.iterate(0, from -> from < ids.size(), from -> from + perColumn)
            .mapToObj(from -> ids.subList(from, Math.min(ids.size(), from + perColumn)))
            .toList();
    HeatMap chart =
        new HeatMap(
            "Who wins",
            "Each node's share of the elections won." + cut(outcomes, new Outcomes(shown)),
            Scale.named(
                perColumn == 1 ? "Node" : "First node of each " + perColumn,
                columns.stream().map(column -> column.get(0).toString()).toList()),
            Scale.named("", shown.stream().map(Outcome::title).toList()),
            Scale.share("Share of the wins"));
    for (int row = 0; row < shown.size(); row++) {
      Result result = shown.get(row).result();
      double total = result.winners().values().stream().mapToLong(Long::longValue).sum();
      for (int column = 0; column < columns.size(); column++) {
        List<Integer> nodes = columns.get(column);
        if (nodes.stream().anyMatch(result.leaderlessMsByNode()::containsKey)) {
          long wins = nodes.stream().mapToLong(id -> result.winners().getOrDefault(id, 0L)).sum();
          chart.addCell(column, row, shown.get(row).pen(), Estimate.exactly(wins / total));
        }
      }
    }
    return chart;
  }

  /** A sweep has charts of its own, so a few of its points are enough here. */
  private static Outcomes rows(Outcomes outcomes) {
    return outcomes.sample(outcomes.isSwept() ? 2 * FEW : MOST_ROWS);
  }

  private static String cut(Outcomes outcomes, Outcomes shown) {
    int size = outcomes.all().size();
    return size == shown.all().size()
        ? ""
        : " Shows " + shown.all().size() + " of " + size + " results.";
  }
}
