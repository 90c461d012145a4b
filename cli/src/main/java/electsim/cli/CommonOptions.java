package electsim.cli;

import electsim.core.model.Time;
import electsim.reports.html.Report;
import electsim.scenarios.Destination;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.Shell;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.run.Runner;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of every command that takes a scenario, as a picocli mixin. */
final class CommonOptions {
  private static final int MOST_WARNINGS = 20;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec = CommandSpec.create();

  @Mixin PluginOption plugins = new PluginOption();

  @Option(names = "--trials", paramLabel = "N", description = "How many trials to run.")
  @Nullable Long trials;

  @Option(names = "--seed", paramLabel = "S", description = "The seed of the random streams.")
  @Nullable Long seed;

  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Overrides a key, such as network.loss=0.01. May be repeated.")
  List<String> assignments = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write. Default: results/<the scenario file's name>.")
  @Nullable Path out;

  @Option(
      names = "--json",
      description = "Prints only JSON on standard output. Without --out, writes no files.")
  boolean json;

  /** Loads a user's file or a shipped scenario, applies the flags and prints its warnings. */
  Scenario scenario(Path file) {
    Scenario scenario = draft(file).check();
    warn(scenario.warnings());
    return scenario;
  }

  /** As {@link #scenario}, but not yet checked, for a command that has more to override. */
  Draft draft(Path file) {
    return overridden(Draft.load(Shipped.locate(file), plugins.catalog()));
  }

  /** Applies --set, --trials and --seed. */
  Draft overridden(Draft written) {
    return written.withFlags(assignments, trials, seed);
  }

  /** Where to write a scenario's results; nowhere for a bare --json. */
  Optional<Path> folder(Path file, Scenario scenario) {
    return folder(Destination.of(file, scenario, plugins.catalog()));
  }

  Optional<Path> folder(Destination destination) {
    return json && out == null
        ? Optional.empty()
        : Optional.of(destination.choose(out, stderr()::println));
  }

  /** The command line that gives these results again, quoted for a POSIX shell. */
  String command(String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    plugins.jars.forEach(jar -> words.addAll(List.of("--plugin", jar.toString())));
    assignments.forEach(assignment -> words.addAll(List.of("--set", assignment)));
    words.addAll(trials == null ? List.of() : List.of("--trials", trials.toString()));
    words.addAll(seed == null ? List.of() : List.of("--seed", seed.toString()));
    return "electsim " + Shell.join(words);
  }

  Runner runner(Progress progress) {
    return new Runner(threads, progress);
  }

  /** Does work whose progress is counted in seconds of its time limit. */
  <R> R timed(long limitNanos, Function<Runner, R> work) {
    try (Progress progress = new Progress("Seconds", limitNanos / Time.SECOND)) {
      return work.apply(runner(progress));
    }
  }

  /**
   * Does work whose report has charts, commits that report, and closes the folder.
   *
   * @param stage puts the report in the folder, and gives its warnings
   */
  <R> R stored(
      ResultFolder folder, Supplier<R> work, BiFunction<R, ResultFolder, List<String>> stage) {
    try (folder) {
      Report.warmUp();
      R result = work.get();
      warn(stage.apply(result, folder));
      warn(folder.commit());
      return result;
    }
  }

  /** Prints the expectations that failed, and gives the exit status. */
  int judge(Stream<String> unmet) {
    List<String> failed = unmet.toList();
    failed.forEach(sentence -> stderr().println("expect failed: " + sentence));
    return failed.isEmpty() ? Main.DONE : Main.FAILED;
  }

  PrintWriter stdout() {
    return spec.commandLine().getOut();
  }

  PrintWriter stderr() {
    return spec.commandLine().getErr();
  }

  void warn(List<String> warnings) {
    warnings.stream().limit(MOST_WARNINGS).forEach(each -> stderr().println("warning: " + each));
    if (warnings.size() > MOST_WARNINGS) {
      stderr().println("warning: and " + (warnings.size() - MOST_WARNINGS) + " more");
    }
  }
}
