package electsim.reports.summary;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Command;
import electsim.reports.html.Block.Heading;
import electsim.reports.html.Block.Listing;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.html.Report;
import electsim.reports.replay.Highlights;
import electsim.reports.replay.Highlights.Source;
import electsim.reports.table.Format;
import electsim.reports.table.VerdictTable;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.Verdict;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts together the report of one run, or of several side by side. */
public final class RunReport {
  private static final int MOST_ROWS = 200;
  private static final int LONGEST_LISTING = 100_000;
  private static final long REPLAY_BYTES = 1_000_000;

  private final Outcomes outcomes;
  private final List<Block> blocks = new ArrayList<>();

  private RunReport(Outcomes outcomes) {
    this.outcomes = outcomes;
  }

  /**
   * The report of one run.
   *
   * @param scenario null if it cannot be run here, in which case the page has only stored figures
   * @param command as it was typed; empty if that is not known
   */
  public static Report of(Summary summary, @Nullable Scenario scenario, String command) {
    List<Source> sources = scenario == null ? List.of() : sources("", scenario, summary);
    RunReport page = findings(summary, scenario, Highlights.of(sources, REPLAY_BYTES));
    page.blocks.add(new Heading("Scenario"));
    page.blocks.add(
        new Paragraph(
            command.isEmpty()
                ? "To repeat the run, save its scenario and type:"
                : "To repeat the run:"));
    page.blocks.add(new Command(command.isEmpty() ? "electsim run scenario.json" : command));
    page.addScenario("The scenario as run, with every default", summary, "scenario.json");
    return page.about(summary);
  }

  /** The report of one run without its replays and its scenario, for a page that has its own. */
  public static Report answer(Summary summary, @Nullable Scenario scenario) {
    return findings(summary, scenario, Highlights.live(summary.results())).about(summary);
  }

  /** Likewise of several runs, under the title of the last, to which its links lead. */
  public static Report answer(Map<String, Summary> runs, Map<String, Scenario> scenarios) {
    Summary last = List.copyOf(runs.values()).get(runs.size() - 1);
    return findings(runs, scenarios, Highlights.live(last.results())).about(last);
  }

  private Report about(Summary summary) {
    return new Report(
        Headings.title(summary), Headings.facts(summary), description(summary), blocks);
  }

  private static RunReport findings(
      Summary summary, @Nullable Scenario scenario, Highlights highlights) {
    List<Verdict> verdicts = scenario == null ? List.of() : scenario.verdicts(summary);
    RunReport page = new RunReport(Outcomes.of(summary));
    page.blocks.addAll(Troubles.of(page.outcomes, verdicts, highlights));
    page.blocks.addAll(Sentences.of(page.outcomes));
    page.addTables();
    page.addExpectations(verdicts);
    page.blocks.addAll(RunCharts.blocks(page.outcomes));
    page.blocks.addAll(highlights.blocks());
    return page;
  }

  private static RunReport findings(
      Map<String, Summary> runs, Map<String, Scenario> scenarios, Highlights highlights) {
    RunReport page = new RunReport(Outcomes.comparing(runs));
    page.blocks.addAll(Troubles.of(page.outcomes, List.of(), highlights));
    page.blocks.addAll(Changes.of(page.outcomes, runs, scenarios));
    page.blocks.add(new Heading("What differs"));
    page.blocks.add(Differences.between(runs));
    page.addTables();
    page.blocks.addAll(RunCharts.blocks(page.outcomes));
    page.blocks.addAll(highlights.blocks());
    return page;
  }

  /**
   * The report of several runs, by the names to show for them. The first is the baseline.
   *
   * @param scenarios those of the runs that can be replayed here, by the same names
   */
  public static Report comparing(Map<String, Summary> runs, Map<String, Scenario> scenarios) {
    List<Source> sources = new ArrayList<>();
    runs.forEach(
        (name, run) -> {
          Scenario scenario = scenarios.get(name);
          if (scenario != null) {
            sources.addAll(sources(name + ": ", scenario, run));
          }
        });
    RunReport page = findings(runs, scenarios, Highlights.of(sources, REPLAY_BYTES));
    page.blocks.add(new Heading("Scenarios"));
    int number = 1;
    for (Map.Entry<String, Summary> run : runs.entrySet()) {
      page.blocks.add(new Subheading(run.getKey() + ": " + Headings.facts(run.getValue())));
      page.addScenario(
          Headings.title(run.getValue()), run.getValue(), "scenario-" + number++ + ".json");
    }
    List<String> titles = runs.values().stream().map(Headings::title).distinct().toList();
    String description = description(runs.values().iterator().next());
    boolean shared =
        runs.values().stream().map(RunReport::description).allMatch(description::equals);
    return new Report(
        Headings.title(runs), String.join("; ", titles), shared ? description : "", page.blocks);
  }

  private static String description(Summary summary) {
    return summary.scenario().path("description").asText().strip();
  }

  private void addTables() {
    blocks.add(new Heading("Figures"));
    addCutNote(outcomes.all().size(), "results");
    blocks.addAll(Tables.forPage(outcomes.first(MOST_ROWS)));
  }

  private void addExpectations(List<Verdict> verdicts) {
    if (!verdicts.isEmpty()) {
      List<Verdict> failedFirst =
          verdicts.stream().sorted(Comparator.comparing(Verdict::met)).limit(MOST_ROWS).toList();
      blocks.add(new Subheading("Expectations"));
      blocks.add(new Tabular(VerdictTable.of(failedFirst)));
      addCutNote(verdicts.size(), "expectations");
    }
  }

  private void addCutNote(int count, String things) {
    if (count > MOST_ROWS) {
      blocks.add(
          new Note(
              "These are the first %s of %s %s. summary.json has every figure."
                  .formatted(Format.count(MOST_ROWS), Format.count(count), things)));
    }
  }

  private static List<Source> sources(String prefix, Scenario scenario, Summary summary) {
    List<Case> cases = scenario.cases();
    List<Result> results = summary.results();
    List<Source> sources = new ArrayList<>();
    for (int i = 0; i < Math.min(cases.size(), results.size()); i++) {
      sources.add(new Source(prefix + results.get(i).title(), cases.get(i), results.get(i)));
    }
    return sources;
  }

  private void addScenario(String title, Summary summary, String fileName) {
    String json = Json.pretty(summary.scenario());
    if (json.length() > LONGEST_LISTING) {
      blocks.add(new Note("The scenario is too long to show. It is at the top of summary.json."));
    } else {
      blocks.add(new Listing(title, fileName, json));
    }
  }
}
