package electsim.experiments.reproduce;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Command;
import electsim.reports.html.Block.Finding;
import electsim.reports.html.Block.Findings;
import electsim.reports.html.Block.Heading;
import electsim.reports.html.Block.Note;
import electsim.reports.html.PlainText;
import electsim.reports.html.Report;
import electsim.reports.table.Format;
import electsim.reports.table.Tone;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import electsim.scenarios.results.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What some experiments found: as text, as JSON and as a folder with a report. */
public final class ReproductionReport {
  private static final String FILE = "reproduction.json";
  private static final String RUNS = "runs";

  /** The contents of {@code reproduction.json}. */
  public record Document(int format, String version, List<Entry> experiments) {}

  /** One experiment in it. */
  public record Entry(
      String name,
      List<String> scenarios,
      String verdict,
      boolean met,
      List<Comparison> comparisons,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable JsonNode details) {}

  private final Map<Experiment, Reproduction> found = new LinkedHashMap<>();
  private final Lab lab;

  /** Runs the experiments. */
  public ReproductionReport(List<Experiment> experiments, Lab lab) {
    this.lab = lab;
    experiments.forEach(experiment -> found.put(experiment, experiment.run(lab)));
  }

  /** Opens a folder for all that {@link #stageIn} writes. */
  public static ResultFolder folder(Path path) {
    return ResultFolder.open(path, FILE, RUNS, ResultFolder.REPORT, ResultFolder.CHARTS);
  }

  public boolean failed() {
    return found.values().stream().anyMatch(Reproduction::failed);
  }

  public Document document() {
    List<Entry> entries = new ArrayList<>();
    found.forEach(
        (experiment, result) ->
            entries.add(
                new Entry(
                    experiment.name(),
                    experiment.scenarios(),
                    result.verdict(),
                    result.allMet(),
                    result.comparisons(),
                    result.details())));
    return new Document(Version.FORMAT, Version.get(), entries);
  }

  /** For a terminal, with the verdicts last. */
  public String text() {
    List<Block> blocks = sections();
    blocks.add(verdicts());
    return PlainText.of(blocks);
  }

  /**
   * Stages the document, each scenario's summary, the report and its charts.
   *
   * @param command what repeats all this
   * @return warnings
   */
  public List<String> stageIn(ResultFolder folder, String command) {
    folder.write(FILE, Json.pretty(document()));
    for (Map.Entry<String, Run> run : lab.runs().entrySet()) {
      String name = run.getKey().replaceAll(".*/|\\.json$", "");
      folder.write(RUNS + "/" + name + "/" + Summary.FILE, Json.pretty(run.getValue().summary()));
    }
    return report(command).stageIn(folder);
  }

  private Report report(String command) {
    List<Block> blocks = new ArrayList<>(List.of(verdicts()));
    blocks.addAll(sections());
    blocks.add(new Heading("Repeat it"));
    blocks.add(new Command(command));
    blocks.add(
        new Note(
            "The scenarios are ordinary files in electsim's scenarios folder: "
                + String.join(", ", lab.runs().keySet())
                + ". Each one's results are in a folder under runs, beside this page, and"
                + " \"electsim report\" draws their charts and replays."));
    long trials = lab.runs().values().stream().mapToLong(run -> run.scenario().totalTrials()).sum();
    return new Report(
        "The simulation against the evidence",
        Format.count(lab.runs().size(), "scenario") + ", " + Format.count(trials, "trial"),
        blocks);
  }

  private List<Block> sections() {
    List<Block> blocks = new ArrayList<>();
    found.forEach(
        (experiment, result) -> {
          blocks.add(new Heading(experiment.title()));
          blocks.addAll(result.blocks());
        });
    return blocks;
  }

  private Block verdicts() {
    List<Finding> findings = new ArrayList<>();
    found.forEach(
        (experiment, result) ->
            findings.add(
                new Finding(
                    experiment.title() + ".",
                    " " + result.verdict(),
                    "",
                    Tone.of(result.allMet()))));
    return new Findings(findings);
  }
}
