package electsim.experiments.paper;

import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Estimate;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.reports.chart.RowChart;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each technique alone, and all but each, by size, network and loss. */
final class Ablation {
  static final String TOPIC = "ablation";
  static final String LEGEND =
      "P is pruning, B batching, D delayed retry and A the accelerated heartbeat. +P is the change"
          + " from none when P alone is on, and -P the change from all when P alone is off. A dot"
          + " is a change under 1% or within its 95% interval. \"fair\" is the stock algorithm with"
          + " the timeouts of all.";

  private static final String NONE = "none";
  private static final String ONLY = "only ";
  private static final String ALL_BUT = "all but ";
  private static final List<String> TECHNIQUES =
      List.of("pruning", "batching", "delayed retry", "accelerated heartbeat");
  private static final double LEAST_CHANGE = 0.01;
  private static final int USUAL_SIZE = 5;

  private final Family family;

  /** For each network and loss, the sizes in order. */
  private final Map<String, List<Lineup>> byNetwork = new LinkedHashMap<>();

  Ablation(Family family, Lab lab) {
    this.family = family;
    for (Lineup lineup : Lineup.of(lab.run(family.scenario(TOPIC)))) {
      byNetwork.computeIfAbsent(network(lineup), any -> new ArrayList<>()).add(lineup);
    }
  }

  private static String network(Lineup lineup) {
    double loss = lineup.value("/faults/1/loss").asDouble();
    return lineup.network() + (loss == 0 ? "" : ", " + Format.share(loss) + " loss");
  }

  /** The sizes on the first network, which is the LAN without loss. */
  private List<Lineup> plain() {
    return byNetwork.values().iterator().next();
  }

  Table table() {
    List<Column> columns = new ArrayList<>();
    Stream.of("nodes", "trials", NONE).forEach(name -> columns.add(Column.number(name)));
    TECHNIQUES.forEach(name -> columns.add(Column.number("+" + initial(name))));
    columns.add(Column.number("all"));
    TECHNIQUES.forEach(name -> columns.add(Column.number("-" + initial(name))));
    columns.add(Column.number("fair"));
    Table table = new Table(columns);
    byNetwork.forEach(
        (network, sizes) -> {
          table.addGroup("mean ms " + network + "; " + timeouts(sizes.get(0)));
          sizes.forEach(lineup -> table.addRow(row(lineup, Result::servingMs)));
        });
    table.addGroup("election messages " + network(plain().get(0)));
    plain().forEach(lineup -> table.addRow(row(lineup, Result::electionMessages)));
    return table;
  }

  private static String initial(String technique) {
    return technique.substring(0, 1).toUpperCase(Locale.ROOT);
  }

  private String timeouts(Lineup lineup) {
    return "timeouts %s, with A %s"
        .formatted(lineup.get(NONE).timeouts().text(), lineup.fair(family).timeouts().text());
  }

  private List<Cell> row(Lineup lineup, Function<Result, Statistic> figure) {
    Estimate none = lineup.get(NONE).mean(figure);
    Estimate all = lineup.get(family.optimized).mean(figure);
    List<Cell> cells = new ArrayList<>();
    cells.add(Cell.of(Format.count(lineup.nodes())));
    cells.add(Cell.of(Format.count(lineup.shared().trials())));
    cells.add(amount(none));
    TECHNIQUES.forEach(name -> cells.add(change(none, lineup.get(ONLY + name).mean(figure))));
    cells.add(amount(all));
    TECHNIQUES.forEach(name -> cells.add(change(all, lineup.get(ALL_BUT + name).mean(figure))));
    cells.add(amount(lineup.fair(family).mean(figure)));
    return cells;
  }

  private static Cell amount(Estimate mean) {
    return new Cell(Format.number(mean.value()), Scale.number("").interval(mean), Tone.PLAIN);
  }

  static Cell change(Estimate from, Estimate to) {
    Estimate change = Gains.change(from, to);
    if (!change.isKnown()) {
      return Cell.of(Format.NONE);
    }
    return Gains.isClear(change) && Math.abs(change.value()) >= LEAST_CHANGE
        ? Cell.of(String.format(Locale.ROOT, "%+.0f%%", 100 * change.value()))
        : Cell.of("·");
  }

  /** The share of elections won in the first round: a column for each size. */
  Table firstRounds() {
    List<Column> columns = new ArrayList<>(List.of(Column.text("algorithm")));
    columns.add(Column.number("timeouts"));
    plain().forEach(lineup -> columns.add(Column.number(lineup.nodes() + " nodes")));
    Table table = new Table(columns);
    byNetwork.forEach(
        (network, sizes) -> {
          table.addGroup(network);
          for (String label : List.of(family.fair, ALL_BUT + "delayed retry", family.optimized)) {
            List<String> row = new ArrayList<>(List.of(label));
            row.add(sizes.get(0).get(label).timeouts().text());
            sizes.forEach(lineup -> row.add(Format.share(lineup.get(label).firstRoundShare())));
            table.addRow(row.toArray(String[]::new));
          }
        });
    return table;
  }

  /** Every combination, at the usual size on the plain network. */
  Figure techniques() {
    Lineup lineup =
        plain().stream()
            .filter(each -> each.nodes() == USUAL_SIZE)
            .findFirst()
            .orElse(plain().get(0));
    String title = family.title + ": which technique earns the gain";
    RowChart chart =
        new RowChart(
            title,
            "Means and 95%% intervals for %s nodes %s, after %s. Timeouts: %s, or with the accelerated heartbeat %s."
                .formatted(
                    lineup.nodes(),
                    network(lineup),
                    lineup.isKilled() ? "a kill" : "silence",
                    lineup.get(NONE).timeouts().text(),
                    lineup.fair(family).timeouts().text()),
            Scale.time("Time until a leader serves").linear());
    for (Entrant entrant : lineup.entrants()) {
      String label = entrant.label();
      if (label.equals(NONE) || label.equals(family.fair)) {
        chart.addGroup(
            label.equals(NONE) ? "Raft's election, with these techniques" : "the stock algorithm");
      }
      Pen pen = Palette.ofType(entrant.result().type());
      boolean whole = label.equals(family.optimized) || label.equals(family.fair);
      chart.addBar(label, whole ? pen : Pen.NEUTRAL.tinted(0.45), entrant.mean(Result::servingMs));
    }
    return new Figure(title, chart);
  }

  /** What is left of the gain once the baseline has the same timeouts. */
  Figure sizes() {
    String title = family.title + ": the gain over the fair baseline, by size";
    List<String> names = plain().stream().map(lineup -> Format.count(lineup.nodes())).toList();
    List<String> timeouts =
        byNetwork.values().stream()
            .map(sizes -> sizes.get(0))
            .map(lineup -> "(" + lineup.fair(family).timeouts().text() + ") " + lineup.network())
            .distinct()
            .toList();
    LineChart chart =
        new LineChart(
            title,
            "Mean time until a leader serves, with 95% intervals: above 100% is slower. Both have the timeouts "
                + Format.list(timeouts)
                + ".",
            Scale.named("Nodes", names),
            Scale.share(family.optimized + " / baseline"));
    int line = 0;
    for (Map.Entry<String, List<Lineup>> network : byNetwork.entrySet()) {
      List<Point> points = new ArrayList<>();
      for (Lineup lineup : network.getValue()) {
        Estimate change =
            Gains.change(
                lineup.fair(family).mean(Result::servingMs),
                lineup.get(family.optimized).mean(Result::servingMs));
        points.add(
            new Point(
                points.size(),
                new Estimate(1 + change.value(), 1 + change.low(), 1 + change.high())));
      }
      chart.addLine(network.getKey(), Palette.nth(line / 2).dashed(line % 2), points);
      line++;
    }
    return new Figure(title, chart);
  }
}
