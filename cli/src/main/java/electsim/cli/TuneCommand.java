package electsim.cli;

import electsim.experiments.tune.Budget;
import electsim.experiments.tune.Goal;
import electsim.experiments.tune.TuneReport;
import electsim.experiments.tune.Tuner;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Units;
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
    name = "tune",
    description = {
      "Finds the settings with the lowest p99 failover whose needless elections stay within a"
          + " budget.",
      "The scenario gives the latency, loss, pauses and stalls that a leader must ride out."
    })
final class TuneCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SCENARIO", description = "A scenario file, or a shipped one's name.")
  Path file = Path.of("");

  @Option(
      names = "--budget",
      paramLabel = "RATE",
      description = "The needless elections to allow, such as 2/hour. Default: 1/day.")
  String budget = "1/day";

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description = "When to stop and print the bound reached, such as 30s. Default: 1m.")
  String timeLimit = "1m";

  @Mixin CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    Goal goal = new Goal(Budget.parse(budget), Units.parseTime("--time-limit", timeLimit));
    if (goal.timeLimitNanos() == 0) {
      throw new BadInput("--time-limit must be above zero, such as 30s");
    }
    Scenario scenario = options.scenario(file);
    Optional<Path> out = options.folder(file, scenario);
    Supplier<TuneReport> work =
        () -> options.timed(goal.timeLimitNanos(), runner -> Tuner.tune(scenario, goal, runner));
    String name = scenario.name().orElse(scenario.source());
    String command =
        options.command("tune", file.toString(), "--budget", budget, "--time-limit", timeLimit);
    TuneReport report =
        out.isEmpty()
            ? work.get()
            : options.stored(
                TuneReport.open(out.get()),
                work,
                (tuned, folder) -> tuned.stage(folder, name, command));
    options.warn(
        report.untunable().stream().map(label -> label + " declares nothing to tune").toList());
    if (options.json) {
      Json.pretty(report, options.stdout());
    } else {
      options.stdout().print(report.text(out.orElseThrow()));
      options.stdout().println("\nReport: " + out.orElseThrow().resolve(TuneReport.PAGE));
    }
    return report.failed() ? Main.FAILED : Main.DONE;
  }
}
