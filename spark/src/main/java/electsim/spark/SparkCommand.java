package electsim.spark;

import electsim.scenarios.Catalog;
import electsim.scenarios.Destination;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.Verdict;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The driver that spark-submit starts. Its flags and exit statuses are those of {@code run}. */
@Command(
    name = "spark-submit electsim-spark.jar",
    description = "Runs a scenario on Spark, and writes its summary.json.",
    mixinStandardHelpOptions = true,
    exitCodeOnExecutionException = 70)
public final class SparkCommand implements Callable<Integer> {
  private static final int MAX_TASKS = 1_000_000;

  @Parameters(paramLabel = "SCENARIO", description = "A file, or a shipped scenario's name.")
  Path file = Path.of("");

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
  public Integer call() throws IOException {
    if (tasks < 1 || tasks > MAX_TASKS) {
      throw new BadInput("--tasks must be from 1 to " + MAX_TASKS + ", not " + tasks);
    }
    Scenario scenario =
        Draft.load(Shipped.locate(file), Catalog.installed())
            .withFlags(assignments, trials, seed)
            .check();
    scenario.requireRunnable();
    warn(scenario.warnings());
    SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "electsim");
    Summary summary;
    Path path =
        Destination.of(file, scenario, Catalog.installed()).choose(out, System.err::println);
    try (ResultFolder folder = ResultFolder.forRun(path);
        JavaSparkContext spark = new JavaSparkContext(conf)) {
      summary = SparkRunner.run(spark, scenario, tasks);
      summary.stage(folder);
      warn(folder.commit());
      System.out.println("Wrote " + folder.path().resolve(Summary.FILE));
    }
    summary.results().forEach(result -> warn(result.warnings()));
    List<Verdict> failed = scenario.verdicts(summary).stream().filter(v -> !v.met()).toList();
    failed.forEach(verdict -> System.err.println("expect failed: " + verdict.sentence()));
    return failed.isEmpty() ? 0 : 1;
  }

  private static void warn(List<String> warnings) {
    warnings.forEach(warning -> System.err.println("warning: " + warning));
  }
}
