package electsim.cli;

import electsim.experiments.availability.Aim;
import electsim.experiments.availability.Availability;
import electsim.experiments.availability.AvailabilityReport;
import electsim.experiments.availability.AvailabilityReport.Verdict;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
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
    Supplier<AvailabilityReport> work =
        () ->
            options.timed(
                aim.timeLimitNanos(), runner -> Availability.estimate(scenario, aim, runner));
    String command =
        options.command(
            "availability", file.toString(), "--objective", objective, "--time-limit", timeLimit);
    AvailabilityReport report =
        out.isEmpty()
            ? work.get()
            : options.stored(
                AvailabilityReport.open(out.get()),
                work,
                (estimate, folder) -> estimate.stage(folder, scenario, command));
    if (options.json) {
      Json.pretty(report, options.stdout());
    } else {
      options.stdout().print(report.text(scenario));
      options.stdout().println("\nReport: " + out.orElseThrow().resolve(AvailabilityReport.PAGE));
    }
    return options.judge(
        report.verdicts(scenario).stream().filter(v -> !v.met()).map(Verdict::sentence));
  }
}
