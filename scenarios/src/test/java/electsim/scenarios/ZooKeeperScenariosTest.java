package electsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped ZooKeeper scenarios show what they say that they show. */
class ZooKeeperScenariosTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "examples/zookeeper-observers.json",
        "examples/zookeeper-predictions.json",
        "examples/zookeeper-sixth-server.json",
        "examples/zookeeper-two-data-centres.json",
        "incidents/07-zookeeper-elected-never-serving.json",
        "incidents/08-zookeeper-silent-address.json",
        "incidents/09-zookeeper-ordinary-election.json"
      })
  void meetsItsExpectations(String file) {
    Scenario scenario = Shipped.scenario(file);

    assertThat(scenario.verdicts(new Runner(1).run(scenario)))
        .isNotEmpty()
        .allSatisfy(verdict -> assertThat(verdict.met()).as(verdict.sentence()).isTrue());
  }

  @Test
  void theValidationFilesShareOneCalibration() {
    Scenario first = Shipped.scenario("validation/zookeeper-3n-kill.json");
    for (String file :
        List.of(
            "validation/zookeeper-5n-kill.json",
            "validation/zookeeper-3n-pause.json",
            "examples/zookeeper-predictions.json")) {
      Scenario other = Shipped.scenario(file);
      for (String key : List.of("algorithms", "network", "host")) {
        assertThat(other.json().get(key)).isNotNull().isEqualTo(first.json().get(key));
      }
    }
  }

  @Test
  void raftsElectionServesWithin110MillisecondsUnderThatCalibration() {
    Scenario scenario =
        Shipped.scenario("validation/zookeeper-5n-kill.json")
            .edit()
            .with("algorithms.0.type", "zookeeper-optimized")
            .with("trials", 500)
            .check();
    Summary summary = new Runner(1).run(scenario);

    assertThat(summary.results().get(0).servingMs().p50()).isLessThan(110);
  }
}
