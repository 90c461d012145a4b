package electsim.cli;

import electsim.reports.html.Report;
import electsim.reports.summary.RunReport;
import electsim.reports.summary.RunText;
import electsim.scenarios.Scenario;
import electsim.scenarios.Verdict;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Runs every algorithm at every variant and sweep point, and stores the results.")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCENARIO",
      description = "A scenario file, or a shipped one's name such as examples/leader-crash.")
  Path file = Path.of("");

  @Mixin CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    Scenario scenario = options.scenario(file);
    scenario.requireRunnable();
    Optional<Path> out;
    Summary summary;
    try (Progress progress = new Progress("Trials", scenario.totalTrials())) {
      Runner runner = options.runner(progress);
      out = options.folder(file, scenario);
      summary =
          out.isPresent()
              ? runAndStore(scenario, runner, progress, out.get())
              : runner.run(scenario);
    }
    options.warn(scenario.warnings(summary));
    List<Verdict> verdicts = scenario.verdicts(summary);
    if (options.json) {
      Json.pretty(summary, options.stdout());
    } else {
      options.stdout().print(RunText.of(summary, verdicts));
      out.ifPresent(
          folder -> options.stdout().println("\nReport: " + folder.resolve(ResultFolder.REPORT)));
    }
    return options.judge(verdicts.stream().filter(v -> !v.met()).map(Verdict::sentence));
  }

  private Summary runAndStore(Scenario scenario, Runner runner, Progress progress, Path out) {
    try (ResultFolder folder = ResultFolder.forRun(out)) {
      Report.warmUp();
      Summary summary = runner.run(scenario, folder);
      progress.close();
      String command = options.command("run", file.toString());
      options.warn(RunReport.of(summary, scenario, command).stageIn(folder));
      options.warn(folder.commit());
      return summary;
    }
  }
}
