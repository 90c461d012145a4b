package electsim.experiments.availability;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.reports.html.Block;
import electsim.reports.html.PlainText;
import electsim.reports.html.Report;
import electsim.scenarios.Scenario;
import electsim.scenarios.format.Expectation;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Figures;
import electsim.scenarios.results.LongRun;
import electsim.scenarios.results.ResultFolder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of {@code availability.json}.
 *
 * @param version that of the electsim that ran it
 * @param scenario as run, with every default filled in
 */
public record AvailabilityReport(
    int format, String version, ObjectNode scenario, List<LongRun> results) {
  // Named apart from the files of the other commands, which share the folder.
  public static final String PAGE = "availability.html";
  public static final String DOCUMENT = "availability.json";
  private static final String CHARTS = "availability-charts";

  /** An expectation against one result. */
  public record Verdict(Expectation expectation, LongRun result) {
    /** Enough to tell nine nines from ten. */
    private static final MathContext DIGITS = new MathContext(11);

    /**
     * A figure that was never seen has no mean. It meets the bounds if all of its interval does.
     */
    public boolean met() {
      String field = expectation.field();
      if (figure() != null || !field.endsWith(".mean")) {
        return expectation.isMetBy(figure());
      }
      return Stream.of(".ci95.0", ".ci95.1")
          .allMatch(end -> expectation.isMetBy(Figures.of(result, field.replace(".mean", end))));
    }

    @Nullable Double figure() {
      return Figures.of(result, expectation.field());
    }

    public String sentence() {
      Double figure = figure();
      return expectation.sentence(
          result, figure == null ? null : BigDecimal.valueOf(figure).round(DIGITS).doubleValue());
    }
  }

  /** Opens a folder for all that {@link #stage} writes. */
  public static ResultFolder open(Path folder) {
    return ResultFolder.open(folder, DOCUMENT, PAGE, CHARTS);
  }

  /** Each of the scenario's expectations of the long run, against each result that it selects. */
  public List<Verdict> verdicts(Scenario of) {
    return of.expectations().stream()
        .filter(Expectation::isOfTheLongRun)
        .flatMap(each -> results.stream().filter(each::appliesTo).map(r -> new Verdict(each, r)))
        .toList();
  }

  /** For a terminal. */
  public String text(Scenario of) {
    return PlainText.of(new AvailabilityText(results, verdicts(of)).blocks(false));
  }

  /**
   * Stages the page, its charts and this report as JSON.
   *
   * @return warnings
   */
  public List<String> stage(ResultFolder folder, Scenario of, String command) {
    folder.write(DOCUMENT, Json.pretty(this));
    List<Block> blocks = new AvailabilityText(results, verdicts(of)).blocks(true);
    blocks.add(new Block.Heading("Run it again"));
    blocks.add(new Block.Command(command));
    blocks.add(new Block.Listing("The scenario", "scenario.json", Json.pretty(scenario)));
    String subtitle = "Long-run availability, by electsim " + version;
    return new Report(of.name().orElse(of.source()), subtitle, of.description().orElse(""), blocks)
        .stageIn(folder, PAGE, CHARTS);
  }
}
