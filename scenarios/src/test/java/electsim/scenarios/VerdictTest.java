package electsim.scenarios;

import static electsim.scenarios.Examples.raftCrash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
  private static List<Verdict> verdicts(String keys) {
    Scenario scenario = raftCrash("'trials': 10, 'initialLeader': 3, " + keys).check();
    return scenario.verdicts(new Runner(1).run(scenario));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'servingMs.p99', 'max': 2000              | true
          'servingMs.p99', 'max': 20                | false
          'servingMs.p99', 'min': '20ms', 'max': '2s' | true
          'servingMs.ci95.p50.1', 'max': '0.02s'    | false
          'servingMs.ci95.mean.0', 'min': 100       | true
          'outages', 'min': 10, 'max': 10           | true
          'violations.splitBrain', 'max': 0         | true
          'violations.lostWrites', 'max': 0         | false
          'deadline.share', 'max': 1                | false
          'winners.3', 'max': 0                     | true
          'messagesByType.RequestVote', 'min': 4    | true
          'messagesByType.RequestVoat', 'max': 99   | false
          """)
  void aBoundIsMetOnlyByAKnownFigure(String expectation, boolean met) {
    assertThat(verdicts("'expect': [{'field': " + expectation + "}]"))
        .extracting(Verdict::met)
        .containsExactly(met);
  }

  @ParameterizedTest
  @ValueSource(strings = {"outages", "servingMs.count", "messages.mean"})
  void onlyATimeIsBoundedByATime(String field) {
    assertThatThrownBy(() -> verdicts("'expect': [{'field': '" + field + "', 'max': '3s'}]"))
        .hasMessageContaining(
            "expect.0.max must be a number without quotes or unit, since " + field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'unavailableMs.max', 'max': 1        | false
          'violations.splitBrain', 'max': 0    | false
          'simulatedMs.min', 'min': 1, 'max': '1m' | false
          'simulatedMs.min', 'min': 1          | true
          'capped', 'min': 10, 'max': 10       | true
          'caps.packets', 'max': 0             | true
          """)
  void aCappedTrialFailsWhatItCouldHaveBroken(String expectation, boolean met) {
    Scenario scenario =
        raftCrash("'trials': 10, 'duration': '60s', 'maxEvents': 2000")
            .set("faults.0.at=50s")
            .set("expect=[{\"field\": " + expectation.replace('\'', '"') + "}]")
            .check();
    Verdict verdict = scenario.verdicts(new Runner(1).run(scenario)).get(0);

    assertThat(verdict.met()).isEqualTo(met);
    assertThat(verdict.sentence().contains("10 trials stopped early at the cap on events (raise"))
        .isEqualTo(!met);
  }

  @Test
  void anExpectationAppliesOnlyWhereItIsNarrowedTo() {
    List<Verdict> verdicts =
        verdicts(
            "'variants': {'a': {}, 'b': {}}, 'sweep': {'nodes': [3, 5], 'network.loss': [0, 0.01]},"
                + "'expect': [{'field': 'trials', 'min': 11, 'variant': 'b',"
                + " 'point': {'network.loss': 0.0}}]");

    assertThat(verdicts)
        .extracting(Verdict::sentence)
        .containsExactly(
            "raft (b, nodes=3, network.loss=0): trials is 10, expected at least 11",
            "raft (b, nodes=5, network.loss=0): trials is 10, expected at least 11");
  }
}
