package electsim.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.Time;
import electsim.experiments.availability.Aim;
import electsim.experiments.availability.Availability;
import electsim.experiments.check.CheckReport;
import electsim.experiments.check.Checker;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.Json;
import electsim.scenarios.run.Runner;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submits the shaded jar to two executor processes on loopback, and kills one of them. */
class SparkIT {
  private static final String SCENARIO =
      """
      {"name": "Zürich", "nodes": 5, "algorithms": ["raft", "etcd", "zookeeper"],
       "faults": [{"type": "crash", "target": "leader"}], "deadline": "1s", "trials": 1001,
       "variants": {"idle": {}, "busy": {"workload.writesPerSecond": 5, "trials": 31}},
       "sweep": {"network.loss": [0, 0.01]}}
      """;

  private static final String RATES =
      """
      {"nodes": 3, "algorithms": ["raft", "zookeeper"],
       "faults": [{"type": "crash", "target": "each", "for": "4h",
                   "every": {"type": "exponential", "mean": "90d"}}],
       "procedure": [{"do": "restart", "target": "all"}], "procedureEvery": "30d"}
      """;

  @TempDir Path folder;

  @Test
  void theSummaryIsTheSameBytesAlthoughAnExecutorDies() throws IOException, InterruptedException {
    Path scenario = Files.writeString(folder.resolve("scenario.json"), SCENARIO);

    submitAndKill(0, scenario.toString(), "--out", "out", "--tasks", "60");

    assertThat(Files.readString(folder.resolve("out/summary.json")))
        .isEqualTo(Json.pretty(new Runner().run(Scenario.load(scenario))));
  }

  @Test
  void aCheckFindsTheSameCounterexample() throws IOException, InterruptedException {
    Scenario scenario = Shipped.scenario("examples/unsafe-quorum.json");
    CheckReport report = Checker.check(scenario, new Runner());

    String log =
        submitAndKill(1, "check", "examples/unsafe-quorum", "--out", "out", "--tasks", "6");

    assertThat(log).contains(report.lines(Path.of("out")));
    assertThat(report.findings())
        .isNotEmpty()
        .allSatisfy(
            finding ->
                assertThat(Files.readString(folder.resolve("out").resolve(finding.file())))
                    .isEqualTo(Json.pretty(finding.counterexample())));
  }

  @Test
  void availabilityIsTheSameBytes() throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("rates.json"), RATES);
    Aim aim = new Aim(99.9, Time.HOUR);

    submitAndKill(
        0,
        "availability",
        "rates.json",
        "--objective=99.9",
        "--time-limit=1h",
        "--out=out",
        "--tasks=4");

    assertThat(Files.readString(folder.resolve("out/availability.json")))
        .isEqualTo(Json.pretty(Availability.estimate(Scenario.load(file), aim, new Runner())));
    assertThat(folder.resolve("out/availability-charts/downtime.svg")).isNotEmptyFile();
  }

  /**
   * Runs a command, kills an executor once it has finished a task, and gives all that is printed.
   */
  private String submitAndKill(int status, String... args)
      throws IOException, InterruptedException {
    Process driver = submit(args);
    CompletableFuture.delayedExecutor(4, TimeUnit.MINUTES).execute(() -> stop(driver));
    StringBuilder log = new StringBuilder();
    try (BufferedReader lines = driver.inputReader(UTF_8)) {
      boolean killed = false;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        log.append(line).append('\n');
        if (!killed && line.matches(".*Finished task .*\\(executor 0\\).*")) {
          killed = killExecutorZero(driver);
        }
      }
      assertThat(driver.waitFor()).as("%s", log).isEqualTo(status);
    } finally {
      stop(driver);
    }

    assertThat(log).contains("Lost executor 0");
    return log.toString();
  }

  private static boolean killExecutorZero(Process driver) {
    return driver
        .descendants()
        .filter(child -> child.info().commandLine().orElse("").contains("--executor-id 0 "))
        .findFirst()
        .map(ProcessHandle::destroyForcibly)
        .orElse(false);
  }

  private static void stop(Process driver) {
    driver.descendants().forEach(ProcessHandle::destroyForcibly);
    driver.destroyForcibly();
  }

  /** Does what the spark-submit script does. */
  private Process submit(String... args) throws IOException {
    Path home = Files.createDirectory(folder.resolve("spark"));
    Files.createFile(home.resolve("RELEASE"));
    Files.createSymbolicLink(home.resolve("jars"), Path.of("home/target/jars").toAbsolutePath());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", home.resolve("jars") + "/*"));
    command.addAll(List.of("org.apache.spark.deploy.SparkSubmit"));
    command.addAll(List.of("--master", "local-cluster[2,1,1024]"));
    for (String setting :
        List.of(
            "spark.ui.enabled=false",
            "spark.driver.host=127.0.0.1",
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
            "spark.local.dir=" + folder)) {
      command.addAll(List.of("--conf", setting));
    }
    command.add(Path.of(System.getProperty("built"), "electsim-spark.jar").toString());
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("SPARK_HOME", home.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
    return builder.start();
  }
}
