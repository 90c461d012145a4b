package electsim.reports.summary;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.html.PlainText;
import electsim.reports.replay.Highlights;
import electsim.reports.table.VerdictTable;
import electsim.scenarios.Scenario;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Results for a terminal. Whatever went wrong comes last, where the eye is when they end. */
public final class RunText {
  private RunText() {}

  public static String of(Summary summary, List<Verdict> verdicts) {
    Outcomes outcomes = Outcomes.of(summary);
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Subheading(Headings.title(summary)));
    blocks.add(new Paragraph(Headings.facts(summary)));
    blocks.addAll(Tables.forTerminal(outcomes));
    if (!verdicts.isEmpty()) {
      long met = verdicts.stream().filter(Verdict::met).count();
      blocks.add(new Subheading("Expectations: " + met + " of " + verdicts.size() + " met"));
      blocks.add(new Tabular(VerdictTable.of(verdicts)));
    }
    blocks.addAll(Troubles.of(outcomes, List.of(), Highlights.none()));
    return PlainText.of(blocks);
  }

  /**
   * Several runs, by the names to show for them.
   *
   * @param scenarios those of the runs whose expectations can be judged here, by the same names
   */
  public static String comparing(Map<String, Summary> runs, Map<String, Scenario> scenarios) {
    Outcomes outcomes = Outcomes.comparing(runs);
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Subheading(Headings.title(runs)));
    blocks.add(Differences.between(runs));
    blocks.addAll(Tables.forTerminal(outcomes));
    blocks.addAll(Changes.of(outcomes, runs, scenarios));
    blocks.addAll(Troubles.of(outcomes, List.of(), Highlights.none()));
    return PlainText.of(blocks);
  }
}
