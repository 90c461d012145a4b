package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  @TempDir Path folder;

  private Path scenario() throws IOException {
    return Files.writeString(
        folder.resolve("s.json"), "{\"nodes\": 5, \"algorithms\": [\"raft\"]}");
  }

  private Cli check(String quorum) throws IOException {
    String setting = "algorithms.quorum=" + quorum;
    return Cli.run("check", scenario(), "--trials", 200, "--set", setting, "--out", folder);
  }

  @Test
  void writesACounterexampleThatRunAndTraceReplay() throws IOException {
    Cli check = check("2");
    Path counterexample = folder.resolve("counterexample.json");

    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out()).contains("raft: FAILED", "Split brain", counterexample.toString());
    assertThat(
            Cli.run("run", counterexample, "--json").json().at("/results/0/violations/splitBrain"))
        .hasToString("1");
    assertThat(Cli.run("trace", counterexample, "--trial", 1).out())
        .containsIgnoringCase("split brain");
  }

  @Test
  void aCleanCheckKeepsTheCounterexampleOfAnEarlierOne() throws IOException {
    check("2");
    String earlier = Files.readString(folder.resolve("counterexample.json"));
    Cli clean = check("3");
    Path kept = folder.resolve("counterexamples/earlier-1-counterexample.json");

    assertThat(clean.status()).isZero();
    assertThat(clean.out()).contains("raft: no failure in 200 schedules");
    assertThat(clean.err()).contains("is now " + kept);
    assertThat(folder.resolve("counterexample.json")).doesNotExist();
    assertThat(kept).hasContent(earlier);
  }

  @Test
  void cappedSchedulesAreNoPass() throws IOException {
    Cli check =
        Cli.run("check", scenario(), "--trials", 20, "--set", "maxEvents=20", "--out", folder);

    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out())
        .contains("UNFINISHED", "of 20 schedules", "the cap on events", "raise \"maxEvents\"")
        .doesNotContain("no failure", "counterexample");
  }

  @Test
  void neverOverwritesAUsersFile() throws IOException {
    Path own = Files.writeString(folder.resolve("counterexample.json"), "mine");

    assertThat(check("2").status()).isEqualTo(2);
    assertThat(own).hasContent("mine");
  }

  @Test
  void printsOnlyJsonIfAsked() throws IOException {
    Cli check = Cli.run("check", scenario(), "--trials", 5, "--json");

    assertThat(check.json().at("/results/0/schedules").asInt()).isEqualTo(5);
    assertThat(check.json().at("/results/0/findings")).isEmpty();
  }
}
