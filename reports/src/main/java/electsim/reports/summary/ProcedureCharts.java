package electsim.reports.summary;

import electsim.reports.chart.Key;
import electsim.reports.chart.Pen;
import electsim.reports.chart.RowChart;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.scenarios.results.ProcedureResult.Turn;
import electsim.scenarios.results.Statistic;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;

/** A procedure as a timeline: a bar for each step, coloured by the failures it could have borne. */
final class ProcedureCharts {
  private static final int MOST_RESULTS = 8;
  private static final int MOST_STEPS = 40;

  /** By tolerance, from -1 up. */
  private static final List<Key> KEYS =
      List.of(
          key("no quorum", 0xB2182B),
          key("bears no further failure", 0xE69F00),
          key("bears one more", 0x56B4E9),
          key("bears two or more", 0x0B5394));

  private ProcedureCharts() {}

  private static Key key(String label, int rgb) {
    return new Key(label, Pen.solid(new Color(rgb)), Key.Symbol.BOX);
  }

  static List<Figure> of(Outcomes all) {
    Outcomes outcomes = all.where(r -> r.procedure() != null && !r.procedure().steps().isEmpty());
    List<Figure> figures = new ArrayList<>();
    for (Outcome outcome : outcomes.sample(MOST_RESULTS).all()) {
      String name = outcomes.all().size() == 1 ? "procedure" : "procedure " + outcome.title();
      figures.add(new Figure(name, timeline(outcome)));
    }
    return figures;
  }

  private static RowChart timeline(Outcome outcome) {
    List<Turn> turns = ProcedureTables.of(outcome).steps();
    String cost =
        outcome.result().hasRequests()
            ? "the longest that clients went without a success"
            : "the time without a serving leader";
    RowChart chart =
        new RowChart(
            "The procedure: " + outcome.title(),
            "Medians over the trials. Beside each step are "
                + cost
                + ", and its tolerance: how many more voters could have failed at its weakest moment."
                + (turns.size() > MOST_STEPS ? " These are the first " + MOST_STEPS + "." : ""),
            Scale.time("Time since the procedure began").linear());
    double lastMs = Objects.requireNonNullElse(outcome.result().simulatedMs().p50(), 0.0);
    TreeSet<Integer> used = new TreeSet<>();
    for (Turn turn : turns.subList(0, Math.min(turns.size(), MOST_STEPS))) {
      int tolerance = Objects.requireNonNull(turn.tolerance().p50());
      int key = Math.min(KEYS.size() - 1, tolerance + 1);
      used.add(key);
      double beginMs = Objects.requireNonNull(turn.beginMs().p50());
      Double endMs = turn.endMs().p50();
      Statistic figure = Objects.requireNonNullElse(turn.clientOutageMs(), turn.unavailableMs());
      chart.addSpan(
          ProcedureTables.label(turn) + (endMs == null ? " (never ends)" : ""),
          KEYS.get(key).pen(),
          beginMs,
          endMs == null ? Math.max(beginMs, lastMs) : endMs,
          ProcedureTables.median(figure) + " / " + (tolerance < 0 ? "no quorum" : tolerance));
    }
    used.forEach(key -> chart.addKey(KEYS.get(key)));
    return chart;
  }
}
