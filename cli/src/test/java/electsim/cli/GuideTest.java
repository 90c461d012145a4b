package electsim.cli;

import static electsim.cli.Walkthrough.results;
import static electsim.cli.Walkthrough.titles;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Shipped;
import electsim.scenarios.results.ProcedureResult.Turn;
import electsim.scenarios.results.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of {@code docs/guide.md}, and holds them to what it says of their output. */
class GuideTest {
  @TempDir static Path folder;

  private static Walkthrough guide;

  @BeforeAll
  static void followTheIntroduction() throws IOException {
    guide = new Walkthrough("guide.md", folder);
    try (Stream<Path> configs = Files.list(Shipped.path("examples/configs"))) {
      for (Path file : configs.toList()) {
        Files.copy(file, folder.resolve(file.getFileName().toString()));
      }
    }
    Files.copy(Shipped.path("examples/regions.csv"), folder.resolve("regions.csv"));

    assertThat(guide.sections()).hasSize(18);
    guide.follow(0);
  }

  @Test
  void howLong() throws IOException {
    assertThat(
            results(guide.follow(1).get(0), "median", "p99", "max", "without a successful write"))
        .hasSize(3)
        .allMatch(result -> result.servingMs().max() >= result.servingMs().p50());
  }

  @Test
  void howManyNines() throws IOException {
    JsonNode results = guide.follow(17).get(0).json().get("results");

    assertThat(results).hasSize(4).allMatch(result -> result.at("/causes/lostQuorum").isObject());
    assertThat(results.at("/0/objective/percent").doubleValue()).isEqualTo(99.99);
  }

  @Test
  void whereTheTimeGoes() throws IOException {
    assertThat(guide.follow(2).get(0).out())
        .containsSubsequence("Outage from", "detected", "elected", "serving");
  }

  @Test
  void killedOrSilent() throws IOException {
    List<Double> detectedMs =
        results(guide.follow(3).get(0), "detected").stream()
            .map(r -> r.detectedMs().p50())
            .toList();

    assertThat(detectedMs.get(0)).isEqualTo(detectedMs.get(1)).isLessThan(10);
    assertThat(detectedMs.get(2)).isBetween(3000.0, 4000.0);
    assertThat(detectedMs.get(3)).isBetween(9000.0, 10_000.0);
  }

  @Test
  void whichTimeouts() throws IOException {
    // Whether it gets as far as a recommendation within a second depends on the machine.
    Cli tuned = guide.follow(4).get(1);

    assertThat(tuned.json().at("/results/0/before/p99Ms").asDouble()).isBetween(9000.0, 12_000.0);
    assertThat(tuned.json().at("/results/0/configFile").asText()).isEqualTo("zoo.cfg");
    assertThat(tuned.json().at("/results/0/status").asText())
        .isIn("confirmed", "unconfirmed", "out-of-time");
  }

  @Test
  void howLongAPause() throws IOException {
    List<Result> results = results(guide.follow(5).get(0), "new leaders", "longest stall");

    assertThat(titles(results, result -> result.leaderChanges().max() > 0))
        .containsExactly("zookeeper (faults.0.type=pause, faults.0.for=12s)");
    assertThat(titles(results, result -> result.workload().outageMs().p50() > 1000))
        .hasSize(3)
        .allMatch(title -> title.contains("pause"));
  }

  @Test
  void whichLayout() throws IOException {
    assertThat(
            titles(
                results(guide.follow(6).get(1), "unfinished"), result -> result.unfinished() > 0))
        .containsExactly(
            "zookeeper (loss of East US, nodes.2.site=East US)",
            "zookeeper (loss of West US 2, nodes.2.site=West US 2)");
  }

  @Test
  void preVoteOrCheckQuorum() throws IOException {
    List<Result> results = results(guide.follow(7).get(1), "needless", "unavailable");

    assertThat(titles(results, result -> result.needlessElections().max() > 0))
        .isEqualTo(titles(results, result -> result.unavailableMs().max() > 0))
        .hasSize(2)
        .allMatch(title -> title.contains("pre-vote=false"));
  }

  @Test
  void twoLeaders() throws IOException {
    List<Cli> steps = guide.follow(8);

    assertThat(steps.get(1).status()).isEqualTo(Main.FAILED);
    assertThat(results(steps.get(2), "split brain", "lasting to the end"))
        .allMatch(result -> result.violations().splitBrainAtEnd() > 0);
  }

  @Test
  void beforeClientsGiveUp() throws IOException {
    List<Result> results = results(guide.follow(9).get(0), "outages that miss it", "survive");

    assertThat(results)
        .extracting(result -> result.deadline().share())
        .containsExactly(0.0, 1.0, 0.0);
    assertThat(results).allMatch(result -> result.workload().sessionSurvival().mean() > 0.9);
  }

  @Test
  void algorithmsAndTheWorstRun() throws IOException {
    List<Cli> steps = guide.follow(10);
    List<Result> results = results(steps.get(0), "median", "p99", "messages");
    Result traced = results.get(18);
    String servingMs = steps.get(1).out().replaceFirst("(?s).*\n  serving +(\\S+).*", "$1");

    assertThat(traced.title()).isEqualTo("zookeeper (nodes=9, network.loss=0.01)");
    assertThat(Double.parseDouble(servingMs)).isCloseTo(traced.servingMs().max(), within(0.001));
    assertThat(folder.resolve("results/worst/replay.html")).isNotEmptyFile();
  }

  @Test
  void migrating() throws IOException {
    List<Cli> runs = guide.follow(11);
    List<Double> servingMs =
        results(runs.get(0), "median").stream().map(r -> r.servingMs().p50()).toList();

    assertThat(servingMs.get(1)).as("killed").isGreaterThan(servingMs.get(0));
    assertThat(servingMs.get(4)).as("silent").isLessThan(servingMs.get(3));
    assertThat(servingMs.get(7)).as("restarted").isLessThan(servingMs.get(6));
    assertThat(titles(results(runs.get(1), "median"), result -> result.servingMs().p50() < 100))
        .hasSize(4)
        .noneMatch(title -> title.contains("zen") || title.contains("silent"));
  }

  @Test
  void inWhichOrder() throws IOException {
    List<Cli> steps = guide.follow(12);
    List<Result> shipped = results(steps.get(0), "The procedure", "new leaders", "no leader");

    assertThat(titles(shipped, result -> result.leaderChanges().mean() < 1.2))
        .hasSize(3)
        .allMatch(title -> title.contains("leader-last"));
    assertThat(titles(shipped, result -> result.unavailableMs().p50() > 1000))
        .hasSize(3)
        .allMatch(title -> title.startsWith("consul"));
    assertThat(results(steps.get(1), "new leaders"))
        .extracting(result -> result.leaderChanges().p50())
        .containsExactly(1.0, 2.0);
  }

  @Test
  void replacingADeadMember() throws IOException {
    List<Result> results =
        results(guide.follow(13).get(0), "STUCK", "unhealthy cluster", "clients wait");
    Turn loading = results.get(2).procedure().steps().get(2);

    assertThat(results.get(0).outages()).isZero();
    assertThat(results.get(1).procedure().completed()).isZero();
    assertThat(loading.clientOutageMs().p50()).isGreaterThan(5 * loading.unavailableMs().p50());
  }

  @Test
  void movingToThreeRegions() throws IOException {
    List<Result> results = results(guide.follow(14).get(0), "with care", "in haste", "tolerance");

    assertThat(results).map(result -> result.procedure().tolerance().min()).containsExactly(1, 0);
    assertThat(results.get(0).unavailableMs().max()).isLessThan(20);
    assertThat(results.get(1).unavailableMs().min()).isGreaterThan(1000);
  }

  @Test
  void aHostFailsInTheMiddle() throws IOException {
    List<Result> results = results(guide.follow(15).get(0), "no quorum", "AMISS");

    assertThat(results).map(r -> r.procedure().tolerance().min()).containsExactly(-1, -1, 0, 0);
    assertThat(results.get(0).unavailableMs().mean())
        .isGreaterThan(1.5 * results.get(1).unavailableMs().mean());
  }

  @Test
  void inContinuousIntegration() throws IOException {
    List<Cli> steps = guide.follow(16);

    assertThat(steps).allMatch(step -> step.status() == Main.DONE);
    assertThat(steps.get(1).json().at("/scenario/expect")).hasSize(2);
    assertThat(steps.get(2).out()).contains("no failure");
    assertThat(steps.get(4).out()).contains("election-timeout", "rises");
    assertThat(folder.resolve("results/change/report.html")).isNotEmptyFile();
  }
}
