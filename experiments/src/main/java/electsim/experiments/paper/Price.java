package electsim.experiments.paper;

import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Estimate;
import electsim.reports.chart.Palette;
import electsim.reports.chart.RowChart;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What the faster failover costs a cluster in which nothing fails. */
final class Price {
  static final String SCENARIO = "paper/price.json";

  private static final double SECONDS_AN_HOUR = 3600;
  private static final Scale NEEDLESS = Scale.number("Needless elections an hour").linear();

  /** The first is the quiet one. */
  private final List<Lineup> lineups;

  Price(Lab lab) {
    lineups = Lineup.of(lab.run(SCENARIO));
  }

  String legend() {
    return lineups.stream()
        .map(each -> "\"" + each.variant() + "\" is " + each.value("/description").asText())
        .collect(Collectors.joining("; ", idleNodes() + ", under assumed conditions: ", "."));
  }

  private String idleNodes() {
    return Format.count(lineups.get(0).nodes(), "idle node") + ", none of which fails";
  }

  private static List<Entrant> entrants(Lineup lineup, Family family) {
    return List.of(lineup.get(family.stock), lineup.fair(family), lineup.get(family.optimized));
  }

  private static Estimate needlessAnHour(Entrant entrant) {
    Estimate each = entrant.mean(Result::needlessElections);
    double trials = SECONDS_AN_HOUR / entrant.seconds();
    return new Estimate(trials * each.value(), trials * each.low(), trials * each.high());
  }

  Table table() {
    List<Column> columns = new ArrayList<>(List.of(Column.text("algorithm")));
    columns.add(Column.number("timeouts"));
    columns.add(Column.number("packets/s"));
    lineups.forEach(lineup -> columns.add(Column.number(lineup.variant())));
    Table table = new Table(columns);
    for (Family family : Family.values()) {
      for (Entrant quiet : entrants(lineups.get(0), family)) {
        List<Cell> row = new ArrayList<>();
        row.add(Cell.of(quiet.label()));
        row.add(Cell.of(quiet.timeouts().text()));
        row.add(Cell.of(Format.number(quiet.mean(Result::packets).value() / quiet.seconds())));
        for (Lineup lineup : lineups) {
          Estimate needless = needlessAnHour(lineup.get(quiet.label()));
          String interval = needless.value() == 0 ? "" : NEEDLESS.interval(needless);
          row.add(new Cell(Format.number(needless.value()), interval, Tone.PLAIN));
        }
        table.addRow(row);
      }
    }
    return table;
  }

  Figure chart(Family family) {
    String title = family.title + ": the price in needless elections";
    RowChart chart =
        new RowChart(
            title,
            idleNodes()
                + ". Means and 95% intervals. In brackets, the heartbeat and the timeout in effect.",
            NEEDLESS);
    for (Lineup lineup : lineups.subList(1, lineups.size())) {
      chart.addGroup(lineup.variant());
      for (Entrant entrant : entrants(lineup, family)) {
        boolean stock = entrant.label().equals(family.stock);
        chart.addBar(
            entrant.label() + " (" + entrant.timeouts().text() + ")",
            Palette.ofType(entrant.result().type()).tinted(stock ? -0.45 : 0),
            needlessAnHour(entrant));
      }
    }
    return new Figure(title, chart);
  }
}
