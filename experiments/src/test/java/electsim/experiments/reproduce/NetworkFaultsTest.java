package electsim.experiments.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.Scenario;
import electsim.scenarios.results.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkFaultsTest {
  @Test
  void everyFigureIsWithinItsTolerance() {
    assertThat(new NetworkFaults().run(new Lab()).comparisons())
        .hasSize(13)
        .filteredOn(comparison -> !comparison.met())
        .isEmpty();
  }

  /** Linux had a p99 delay of 22 ms with a message every 5 ms. A timeout would take 200 ms. */
  @Test
  void lightLossIsRepairedWithoutTimeouts(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("light-loss.json"),
            """
            {
              "nodes": 3,
              "algorithms": ["etcd", "zookeeper", "consul"],
              "network": {"latency": "0.1ms", "loss": 0.01},
              "host": {"fsync": "0.1ms"},
              "workload": {"writesPerSecond": 200, "server": "leader"},
              "duration": "30s",
              "trials": 2
            }
            """);

    for (Result result : new Lab().run(Scenario.load(file)).summary().results()) {
      assertThat(result.workload().writeLatencyMs().p99()).as(result.label()).isLessThan(30);
    }
  }
}
