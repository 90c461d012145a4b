package electsim.spark;

import electsim.experiments.availability.Aim;
import electsim.experiments.availability.Availability;
import electsim.experiments.availability.AvailabilityReport;
import electsim.experiments.check.CheckReport;
import electsim.experiments.check.Checker;
import electsim.scenarios.Catalog;
import electsim.scenarios.Destination;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.Verdict;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Shell;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The driver that spark-submit starts. Its flags and exit statuses are those of electsim. */
@Command(
    name = "spark-submit electsim-spark.jar",
    description = "Does run, check or availability on Spark.",
    mixinStandardHelpOptions = true,
    exitCodeOnExecutionException = SparkCommand.FAULT)
public final class SparkCommand implements Callable<Integer> {
  static final int FAULT = 70;
  private static final int FAILED = 1;

  private static final String RUN = "run";
  private static final String CHECK = "check";
  private static final String AVAILABILITY = "availability";
  private static final List<String> COMMANDS = List.of(RUN, CHECK, AVAILABILITY);
  private static final int MAX_TASKS = 1_000_000;

  @Parameters(
      arity = "1..2",
      paramLabel = "[COMMAND] SCENARIO",
      hideParamSyntax = true,
      description =
          "run (the default), check or availability; then a file, or a shipped one's name.")
  List<String> words = new ArrayList<>();

  @Option(names = "--objective", paramLabel = "PERCENT", description = "As for availability.")
  @Nullable String objective;

  @Option(names = "--time-limit", paramLabel = "TIME", description = "As for availability.")
  @Nullable String timeLimit;

  @Option(names = "--trials", paramLabel = "N", description = "How many trials to run.")
  @Nullable Long trials;

  @Option(names = "--seed", paramLabel = "S", description = "The seed of the random streams.")
  @Nullable Long seed;

  @Option(names = "--set", paramLabel = "PATH=VALUE", description = "Overrides a key.")
  List<String> assignments = new ArrayList<>();

  @Option(names = "--out", paramLabel = "DIR", description = "A folder on the driver's machine.")
  @Nullable Path out;

  @Option(names = "--tasks", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int tasks = 256;

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    int status =
        new CommandLine(new SparkCommand())
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (fault, command, parsed) -> {
                  if (!(fault instanceof BadInput)) {
                    throw fault;
                  }
                  command.getErr().println("electsim: " + fault.getMessage());
                  return 2;
                })
            .execute(args);
    if (status != 0) {
      System.exit(status);
    }
  }

  @Override
  public Integer call() {
    if (words.size() > 2) {
      throw new BadInput("give one command and one scenario, not " + String.join(" ", words));
    }
    if (tasks < 1 || tasks > MAX_TASKS) {
      throw new BadInput("--tasks must be from 1 to " + MAX_TASKS + ", not " + tasks);
    }
    String command = words.size() == 1 ? RUN : words.get(0);
    if (!COMMANDS.contains(command)) {
      throw new BadInput(
          "the command must be one of " + String.join(", ", COMMANDS) + ", not " + command);
    }
    if (!command.equals(AVAILABILITY) && (objective != null || timeLimit != null)) {
      throw new BadInput("--objective and --time-limit are only for " + AVAILABILITY);
    }
    Scenario scenario =
        Draft.load(Shipped.locate(file()), Catalog.installed())
            .withFlags(assignments, trials, seed)
            .check();
    warn(scenario.warnings());
    return switch (command) {
      case CHECK -> check(scenario);
      case AVAILABILITY -> availability(scenario);
      default -> run(scenario);
    };
  }

  private int run(Scenario scenario) {
    scenario.requireRunnable();
    Summary summary;
    try (ResultFolder folder = ResultFolder.forRun(folder(scenario))) {
      summary = onSpark(runner -> runner.run(scenario));
      summary.stage(folder);
      warn(folder.commit());
      System.out.println("Wrote " + folder.path().resolve(Summary.FILE));
    }
    warn(scenario.warnings(summary));
    return judge(scenario.verdicts(summary).stream().filter(v -> !v.met()).map(Verdict::sentence));
  }

  private int check(Scenario scenario) {
    try (ResultFolder folder = CheckReport.open(folder(scenario))) {
      CheckReport report = onSpark(runner -> Checker.check(scenario, runner));
      report.stage(folder);
      folder.commit().forEach(System.err::println);
      report.lines(folder.path()).forEach(System.out::println);
      return report.onlyThrew() ? FAULT : report.failed() || report.unfinished() ? FAILED : 0;
    }
  }

  private int availability(Scenario scenario) {
    Aim aim =
        Aim.parse(
            Objects.requireNonNullElse(objective, Aim.USUAL_OBJECTIVE),
            Objects.requireNonNullElse(timeLimit, Aim.USUAL_TIME_LIMIT),
            trials);
    Availability.requireSuitable(scenario);
    warn(scenario.unjudged(true));
    try (ResultFolder folder = AvailabilityReport.open(folder(scenario))) {
      AvailabilityReport report = onSpark(runner -> Availability.estimate(scenario, aim, runner));
      warn(report.stage(folder, scenario, "electsim " + Shell.join(sameWithoutSpark())));
      warn(folder.commit());
      System.out.print(report.text(scenario));
      System.out.println("\nReport: " + folder.path().resolve(AvailabilityReport.PAGE));
      return judge(report.verdicts(scenario).stream().filter(v -> !v.met()).map(v -> v.sentence()));
    }
  }

  private List<String> sameWithoutSpark() {
    List<String> same = new ArrayList<>(words);
    same.addAll(objective == null ? List.of() : List.of("--objective", objective));
    same.addAll(timeLimit == null ? List.of() : List.of("--time-limit", timeLimit));
    assignments.forEach(assignment -> same.addAll(List.of("--set", assignment)));
    same.addAll(seed == null ? List.of() : List.of("--seed", seed.toString()));
    return same;
  }

  private <T> T onSpark(Function<Runner, T> work) {
    SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "electsim");
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      return work.apply(new Runner(new SparkWorkers(spark, tasks), done -> {}));
    }
  }

  private Path file() {
    return Path.of(words.get(words.size() - 1));
  }

  private Path folder(Scenario scenario) {
    return Destination.of(file(), scenario, Catalog.installed()).choose(out, System.err::println);
  }

  private static int judge(Stream<String> failures) {
    List<String> all = failures.toList();
    all.forEach(sentence -> System.err.println("expect failed: " + sentence));
    return all.isEmpty() ? 0 : FAILED;
  }

  private static void warn(List<String> warnings) {
    warnings.forEach(warning -> System.err.println("warning: " + warning));
  }
}
