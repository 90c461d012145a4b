package electsim.cli;

import static electsim.cli.Walkthrough.results;
import static electsim.cli.Walkthrough.titles;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.results.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/tutorial.md}, and holds its commands to what it says of their output. */
class TutorialTest {
  @TempDir Path folder;
  private Walkthrough tutorial;

  @BeforeEach
  void open() throws IOException {
    tutorial = new Walkthrough("tutorial.md", folder);
  }

  @Test
  void theExampleSpendsItsTimeWaitingForATimeout() throws IOException {
    assertThat(results(tutorial.follow(1).get(0), "median", "+/-", "detected", "elected"))
        .hasSize(6)
        .allMatch(result -> result.detectedMs().p50() > result.servingMs().p50() / 2);
    assertThat(tutorial.follow(2).get(0).out())
        .containsSubsequence("FAULT   crash", "pre-candidate", "SERVING leader")
        .doesNotContain("sends");
  }

  @Test
  void aShorterTimeoutShortensTheOutage() throws IOException {
    Result usual = results(tutorial.follow(3).get(0), "median").get(0);
    List<Cli> steps = tutorial.follow(4);
    Result halved = results(steps.get(0), "median").get(0);

    assertThat(usual.servingMs().p50()).isBetween(1000.0, 1500.0);
    assertThat(halved.servingMs().p50() / usual.servingMs().p50()).isBetween(0.4, 0.6);
    assertThat(results(steps.get(1), "median")).map(r -> r.servingMs().p50()).hasSize(3).isSorted();
  }

  @Test
  void butCostsNeedlessElections() throws IOException {
    List<Result> results = results(tutorial.follow(5).get(0), "Means per trial", "needless");

    assertThat(titles(results, result -> result.needlessElections().max() > 0))
        .containsExactly("etcd (algorithms.election-timeout=500)");
  }

  @Test
  void checkPassesEtcdAndFailsBully() throws IOException {
    tutorial.follow(3);

    assertThat(tutorial.follow(6)).map(Cli::status).containsExactly(Main.DONE, Main.FAILED);
  }
}
