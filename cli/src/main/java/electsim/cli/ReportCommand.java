package electsim.cli;

import electsim.reports.chart.Chart;
import electsim.reports.html.Drawing;
import electsim.reports.html.Report;
import electsim.reports.summary.RunCharts;
import electsim.reports.summary.RunReport;
import electsim.reports.summary.RunText;
import electsim.scenarios.Catalog;
import electsim.scenarios.Destination;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = {
      "Draws the report again from stored results. Several folders are compared.",
      "With --chart it draws one figure, of the results and at the size that you choose."
    })
final class ReportCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "A folder that run wrote. Later ones are compared with the first.")
  List<Path> sources = List.of();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write. Default: the folder itself, or results/comparison.")
  @Nullable Path out;

  @Option(
      names = "--json",
      description = "Prints only the stored summaries. Without --out, writes no files.")
  boolean json;

  @Mixin FigureOptions figure = new FigureOptions();
  @Mixin CaseOptions cases = new CaseOptions();
  @Mixin PluginOption plugins = new PluginOption();

  @Override
  public Integer call() throws IOException {
    Map<String, Summary> runs = read();
    if (figure.name != null) {
      drawFigure(figure.name, runs);
      return Main.DONE;
    } else if (figure.isAnyGiven() || cases.isAnyGiven()) {
      throw new BadInput(
          "name a chart with --chart, such as outages, to choose its results or size");
    }
    Summary first = runs.values().iterator().next();
    boolean several = runs.size() > 1;
    Scenario scenario = several ? null : scenario(first);
    Map<String, Scenario> scenarios = several ? scenarios(runs) : Map.of();
    PrintWriter stdout = spec.commandLine().getOut();
    if (json) {
      Json.pretty(several ? runs : first, stdout);
    } else {
      stdout.print(
          several
              ? RunText.comparing(runs, scenarios)
              : RunText.of(first, scenario == null ? List.of() : scenario.verdicts(first)));
    }
    if (!json || out != null) {
      Path folder = destination();
      write(
          several ? RunReport.comparing(runs, scenarios) : RunReport.of(first, scenario, ""),
          folder);
      if (!json) {
        stdout.println("\nReport: " + folder.resolve(ResultFolder.REPORT));
      }
    }
    return Main.DONE;
  }

  private void drawFigure(String wanted, Map<String, Summary> runs) {
    if (json) {
      throw new BadInput(
          "--chart writes a file; for its numbers, give --out a name ending in .csv");
    }
    List<Result> all = runs.values().stream().flatMap(run -> run.results().stream()).toList();
    Map<String, Chart> charts = Drawing.byName(RunCharts.of(runs, cases.choose(all)));
    String name = FigureOptions.choose(wanted, charts);
    Path place = out != null ? out : destination().resolve("figures");
    Optional<String> format = FigureOptions.format(place);
    Path file = format.isPresent() ? place : place.resolve(name + ".svg");
    byte[] bytes = figure.draw(Objects.requireNonNull(charts.get(name)), format.orElse("svg"));
    String fileName = String.valueOf(file.getFileName());
    try (ResultFolder folder = ResultFolder.open(folder(file), fileName)) {
      folder.write(fileName, bytes);
      folder.commit().forEach(this::warn);
    }
    spec.commandLine().getOut().println("Chart: " + file);
  }

  private Path destination() {
    if (out != null) {
      return out;
    }
    return sources.size() == 1
        ? folder(sources.get(0))
        : Destination.of("report", "comparison").choose(null, spec.commandLine().getErr()::println);
  }

  /** The summaries, by their folders' names or, if those repeat, by their whole paths. */
  private Map<String, Summary> read() {
    boolean namesDiffer =
        sources.stream().map(ReportCommand::name).distinct().count() == sources.size();
    Map<String, Summary> runs = new LinkedHashMap<>();
    for (Path source : sources) {
      if (Files.isDirectory(source)) {
        ResultFolder.verify(source).forEach(this::warn);
      }
      if (Files.isDirectory(source) && !Files.exists(source.resolve(Summary.FILE))) {
        throw BadInput.at(
            source, 0, "has no " + Summary.FILE + "; name a folder that \"electsim run\" wrote");
      }
      String name = namesDiffer ? name(source) : source.normalize().toString();
      if (runs.put(name, Summary.read(source)) != null) {
        throw BadInput.at(source, 0, "is named twice; compare different folders");
      }
    }
    return runs;
  }

  /** A source may be a folder's summary file. */
  private static Path folder(Path source) {
    return Files.isDirectory(source) ? source : source.resolveSibling(".").normalize();
  }

  private static String name(Path source) {
    return String.valueOf(folder(source).toAbsolutePath().normalize().getFileName());
  }

  private Map<String, Scenario> scenarios(Map<String, Summary> runs) {
    Map<String, Scenario> scenarios = new LinkedHashMap<>();
    runs.forEach((name, run) -> scenarios.compute(name, (key, none) -> scenario(run)));
    return scenarios;
  }

  /** The stored scenario, or null if it no longer checks, as when it needs a plugin. */
  private @Nullable Scenario scenario(Summary summary) {
    Catalog catalog = plugins.catalog();
    try {
      return Draft.of(summary.scenario(), Summary.FILE, catalog).check();
    } catch (BadInput unknown) {
      warn(
          "expectations and replays are left out, perhaps for want of --plugin: "
              + unknown.getMessage());
      return null;
    }
  }

  private void write(Report report, Path path) {
    try (ResultFolder folder = ResultFolder.open(path, ResultFolder.REPORT, ResultFolder.CHARTS)) {
      report.stageIn(folder).forEach(this::warn);
      folder.commit().forEach(this::warn);
    }
  }

  private void warn(String warning) {
    spec.commandLine().getErr().println("warning: " + warning);
  }
}
