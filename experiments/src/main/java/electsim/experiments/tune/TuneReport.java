package electsim.experiments.tune;

import electsim.reports.html.Block;
import electsim.reports.html.PlainText;
import electsim.reports.html.Report;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * All that tuning found.
 *
 * @param untunable the labels of algorithms that declare nothing to tune
 */
public record TuneReport(int format, Budget budget, List<Advice> results, List<String> untunable) {
  /** Named apart from a run's page and charts, since the two commands share a folder. */
  public static final String PAGE = "tune.html";

  private static final String CHARTS = "tune-charts";
  private static final String DOCUMENT = "tune.json";
  private static final String ONLY_SCENARIO = "tuned.json";
  private static final String SCENARIOS = "tuned";

  /** Opens a folder for all that {@link #stage} writes. */
  public static ResultFolder open(Path folder) {
    return ResultFolder.open(folder, DOCUMENT, ONLY_SCENARIO, SCENARIOS, PAGE, CHARTS);
  }

  static String file(int number, int count) {
    return count == 1 ? ONLY_SCENARIO : SCENARIOS + "/" + number + ".json";
  }

  /** Whether some algorithm was left without stable settings. */
  public boolean failed() {
    return results.stream().anyMatch(advice -> !advice.status().hasSettings());
  }

  /** For a terminal, given the folder that holds the files. */
  public String text(Path folder) {
    return PlainText.of(blocks(folder));
  }

  /**
   * Stages the page, its charts, the tuned scenarios and this report as JSON.
   *
   * @return warnings
   */
  public List<String> stage(ResultFolder folder, String title, String command) {
    folder.write(DOCUMENT, Json.pretty(this));
    for (Advice advice : results) {
      if (advice.file() != null && advice.scenario() != null) {
        folder.write(advice.file(), Json.pretty(advice.scenario()));
      }
    }
    List<Block> blocks = blocks(folder.path());
    blocks.add(new Block.Heading("Run it again"));
    blocks.add(new Block.Command(command));
    String subtitle =
        "The fastest failover with needless elections within " + budget.spell(budget.count());
    return new Report(title, subtitle, blocks).stageIn(folder, PAGE, CHARTS);
  }

  private List<Block> blocks(Path folder) {
    List<Block> blocks = new ArrayList<>();
    results.forEach(advice -> blocks.addAll(new AdviceText(advice, budget).blocks(folder)));
    return blocks;
  }
}
