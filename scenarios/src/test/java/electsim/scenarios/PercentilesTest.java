package electsim.scenarios;

import static electsim.scenarios.Examples.raftCrash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import electsim.scenarios.run.Shift;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PercentilesTest {
  @Test
  void eachStatisticGetsThemWithIntervalsAndTheyAreStoredWhole() throws JsonProcessingException {
    Scenario scenario =
        raftCrash(
                "'trials': 1000, 'percentiles': [99.9999, 99.5, 90, 50],"
                    + "'expect': [{'field': 'servingMs.ci95.p995.1', 'max': 5000}]")
            .check();
    Summary summary = new Runner(2).run(scenario);
    JsonNode serving = Json.tree(summary).at("/results/0/servingMs");
    List<Long> nanos = new ArrayList<>();
    new Shift(scenario.cases().get(0)).run(1, 1000, t -> nanos.add(t.interruptionNanos()));
    Collections.sort(nanos);

    assertThat(serving.get("p995").asDouble())
        .isCloseTo(nanos.get(994) / 1e6, withinPercentage(0.05));
    assertThat(serving.at("/ci95/p995/0").asDouble())
        .isCloseTo(nanos.get(989) / 1e6, withinPercentage(0.1));
    assertThat(serving.get("p999999")).isEqualTo(serving.get("max"));
    assertThat(serving.at("/ci95/tooFew")).extracting(JsonNode::asText).containsExactly("p999999");
    assertThat(Json.tree(summary).at("/results/0/messages/ci95").fieldNames())
        .toIterable()
        .contains("p50", "p90", "p995", "p999999");
    assertThat(scenario.verdicts(summary)).singleElement().matches(Verdict::met);
    assertThat(Json.pretty(Json.MAPPER.readValue(Json.pretty(summary), Summary.class)))
        .isEqualTo(Json.pretty(summary));
  }

  @ParameterizedTest
  @CsvSource({"99.99, p9999", "99.9, p999", "9.99, p0999", "95, p95", "9.5, p095", "5, p5"})
  void eachHasAKeyOfItsOwn(double percent, String key) {
    assertThat(Percentile.of(percent).key()).isEqualTo(key);
    assertThat(Percentile.ofKey(key)).contains(Percentile.of(percent));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'percentiles': [0.999]                                  | such as 99.99
          'percentiles': [100]                                    | from 1 to below 100
          'percentiles': ['p99']                                  | a number without quotes
          'expect': [{'field': 'servingMs.p9999', 'max': 1}]      | needs 99.99 in "percentiles"
          'expect': [{'field': 'servingMs.ci95.p90.1', 'max': 1}] | needs 90 in "percentiles"
          """)
  void whatIsNotOneOrWasNotAskedForIsRefused(String keys, String message) {
    assertThatThrownBy(() -> raftCrash(keys).check())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
