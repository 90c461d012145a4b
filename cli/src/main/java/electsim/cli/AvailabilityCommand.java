package electsim.cli;

import electsim.core.model.Time;
import electsim.experiments.availability.Aim;
import electsim.experiments.availability.Availability;
import electsim.experiments.availability.AvailabilityReport;
import electsim.experiments.availability.AvailabilityReport.Verdict;
import electsim.reports.html.Report;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "availability",
    description = {
      "Estimates the nines, the yearly downtime and its causes under a scenario's failure rates.",
      "It skips quiet time, and stops once the downtime is known within 5%%."
    })
final class AvailabilityCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SCENARIO", description = "A scenario file, or a shipped one's name.")
  Path file = Path.of("");

  @Option(
      names = "--objective",
      paramLabel = "PERCENT",
      description = "Gives the chance that a year falls short of this. Default: ${DEFAULT-VALUE}.")
  String objective = Aim.USUAL_OBJECTIVE;

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description =
          "When to stop and print the interval reached, such as 30s. Default: ${DEFAULT-VALUE}.")
  String timeLimit = Aim.USUAL_TIME_LIMIT;

  @Mixin CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    Aim aim = Aim.parse(objective, timeLimit, options.trials);
    Scenario scenario = options.scenario(file);
    Availability.requireSuitable(scenario);
    options.warn(scenario.unjudged(true));
    Optional<Path> out = options.folder(file, scenario);
    AvailabilityReport report =
        out.isPresent() ? estimateAndStore(scenario, aim, out.get()) : estimate(scenario, aim);
    if (options.json) {
      Json.pretty(report, options.stdout());
    } else {
      options.stdout().print(report.text(scenario));
      options.stdout().println("\nReport: " + out.orElseThrow().resolve(AvailabilityReport.PAGE));
    }
    List<Verdict> failed = report.verdicts(scenario).stream().filter(v -> !v.met()).toList();
    failed.forEach(verdict -> options.stderr().println("expect failed: " + verdict.sentence()));
    return failed.isEmpty() ? Main.DONE : Main.FAILED;
  }

  private AvailabilityReport estimate(Scenario scenario, Aim aim) {
    try (Progress progress = new Progress("Seconds", aim.timeLimitNanos() / Time.SECOND)) {
      return Availability.estimate(scenario, aim, options.runner(progress));
    }
  }

  private AvailabilityReport estimateAndStore(Scenario scenario, Aim aim, Path out) {
    try (ResultFolder folder = AvailabilityReport.open(out)) {
      Report.warmUp();
      AvailabilityReport report = estimate(scenario, aim);
      String command =
          options.command(
              "availability", file.toString(), "--objective", objective, "--time-limit", timeLimit);
      options.warn(report.stage(folder, scenario, command));
      options.warn(folder.commit());
      return report;
    }
  }
}
