package electsim.cli;

import electsim.experiments.check.CheckReport;
import electsim.experiments.check.Checker;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = {
      "Searches random faults and procedures for split brain, lost writes or no recovery, and shrinks"
          + " what it finds.",
      "The scenario gives the cluster, and --trials the number of schedules."
    })
final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SCENARIO", description = "A scenario file, or a shipped one's name.")
  Path file = Path.of("");

  @Mixin CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    Scenario scenario = options.scenario(file);
    Optional<Path> out = options.folder(file, scenario);
    CheckReport report = out.isPresent() ? checkAndStore(scenario, out.get()) : check(scenario);
    if (options.json) {
      Json.pretty(report, options.stdout());
    } else {
      report.lines(out.orElseThrow()).forEach(options.stdout()::println);
    }
    if (report.onlyThrew()) {
      return Main.FAULT;
    }
    return report.failed() || report.unfinished() ? Main.FAILED : Main.DONE;
  }

  private CheckReport check(Scenario scenario) {
    try (Progress progress = new Progress("Schedules", scenario.totalTrials())) {
      return Checker.check(scenario, options.runner(progress));
    }
  }

  private CheckReport checkAndStore(Scenario scenario, Path out) {
    try (ResultFolder folder = CheckReport.open(out)) {
      CheckReport report = check(scenario);
      report.stage(folder);
      folder.commit().forEach(options.stderr()::println);
      return report;
    }
  }
}
