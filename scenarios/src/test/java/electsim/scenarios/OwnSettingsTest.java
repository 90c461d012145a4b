package electsim.scenarios;

import static electsim.scenarios.Examples.CRASH;
import static electsim.scenarios.Examples.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.scenarios.results.Statistic;
import electsim.scenarios.run.Runner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnSettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bully     | 'heartbeat': '200ms'     | ``                      | 100   | 300
          raft      | 'heartbeat': '35ms'      | 'electionTimeout': '1s' | 965   | 1000
          zookeeper | 'tickTime': 4000         | ``                      | 8000  | 10000
          zen       | ``                       | 'fd.ping_interval':'5s' | 90000 | 95000
          """)
  void timeZeroFallsEvenlyWithinTheHeartbeatThatIsInUse(
      String type, String leader, String follower, double earliestMs, double latestMs) {
    String keys =
        """
        'nodes': [{'id': 2, 'settings': {%s}}, {'id': 1, 'settings': {%s}}], 'initialLeader': 2,
        'algorithms': ['%s'], 'network': {'latency': '0ms'}, 'trials': 1000, 'maxEvents': 100,
        """
            .formatted(leader, follower, type);

    Statistic detected =
        new Runner(1).run(draft(keys + CRASH).check()).results().get(0).detectedMs();

    double spanMs = latestMs - earliestMs;
    assertThat(detected.min()).isCloseTo(earliestMs, within(spanMs / 50));
    assertThat(detected.max()).isCloseTo(latestMs, within(spanMs / 50));
    assertThat(detected.mean()).isCloseTo(earliestMs + spanMs / 2, within(spanMs / 35));
  }
}
