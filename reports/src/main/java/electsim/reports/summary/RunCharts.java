package electsim.reports.summary;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Heading;
import electsim.reports.html.Block.Note;
import electsim.reports.table.Format;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All the charts of stored results. */
public final class RunCharts {
  private RunCharts() {}

  /**
   * Every chart of some of the results, which keep the colours that they have among all.
   *
   * @param runs one, or several to compare, by the names to show for them
   */
  public static List<Figure> of(Map<String, Summary> runs, List<Result> chosen) {
    Outcomes all =
        runs.size() == 1 ? Outcomes.of(runs.values().iterator().next()) : Outcomes.comparing(runs);
    Outcomes outcomes = all.where(Set.copyOf(chosen)::contains);
    return figures(new SweepCharts(outcomes, /* bounded= */ false), outcomes);
  }

  /** A report's section of charts; empty if there are none. */
  static List<Block> blocks(Outcomes outcomes) {
    SweepCharts sweeps = new SweepCharts(outcomes, /* bounded= */ true);
    List<Figure> figures = figures(sweeps, outcomes);
    List<Block> blocks = new ArrayList<>();
    if (!figures.isEmpty()) {
      blocks.add(new Heading("Charts"));
      blocks.add(new Gallery(figures));
    }
    if (sweeps.leftOut() > 0) {
      blocks.add(
          new Note(
              Format.count(sweeps.leftOut(), "more chart")
                  + " of the sweep would not fit. “electsim report DIR --chart NAME” draws any."));
    }
    return blocks;
  }

  private static List<Figure> figures(SweepCharts sweeps, Outcomes outcomes) {
    return Stream.of(ProcedureCharts.of(outcomes), sweeps.figures(), OutageCharts.of(outcomes))
        .flatMap(List::stream)
        .toList();
  }
}
