package electsim.workbench;

import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.api.Algorithm;
import electsim.core.model.Time;
import electsim.core.trace.TraceEvent;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.input.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FaultAtCursorTest {
  private static final Catalog CATALOG = Catalog.installed();

  private static final List<String> WORLDS =
      List.of(
          "'faults': [{'type': 'crash', 'target': 'leader'}]",
          // It gets the default workload.
          "'faults': [{'type': 'slow-disk', 'target': 'follower', 'fsync': '5ms', 'for': '900ms'}]",
          """
          'stopWhenRecovered': true, 'workload': {'writesPerSecond': 20},
          'faults': [{'type': 'partition', 'groups': [['follower']], 'for': '60ms'},
                     {'type': 'pause', 'target': 'leader', 'at': '70ms', 'for': '1s'}]""",
          """
          'duration': '2s', 'start': 'cold', 'network': {'loss': 0.02},
          'faults': [{'type': 'pause', 'target': 'each', 'for': {'type': 'exponential', 'mean': '40ms'},
                      'every': {'type': 'exponential', 'mean': '300ms'}},
                     {'type': 'cut', 'from': 'random', 'to': 'random', 'every': '90ms', 'for': '30ms'}]""",
          "'procedure': [{'do': 'restart', 'target': 'all', 'down': '200ms', 'then': '100ms'}]");

  /** One after another, as a user would click them. */
  private static final List<String> FAULTS =
      List.of(
          "{'type': 'pause', 'target': 2}",
          "{'type': 'partition', 'groups': [[3]]}",
          "{'type': 'heal', 'target': 2}",
          "{'type': 'cut', 'from': 1, 'to': 2}",
          "{'type': 'kill', 'target': 3}",
          "{'type': 'heal'}",
          "{'type': 'shutdown', 'target': 1, 'for': '1s'}",
          "{'type': 'crash', 'target': 2}");

  private static ScenarioText text(String json) {
    return new ScenarioText(json.replace('\'', '"'));
  }

  private static Stage stage(String keys, Integer... places) {
    return new Stage(
        text("{" + keys + "}"),
        t -> Draft.sealed(t.text(), "x", CATALOG).check(),
        List.of(places),
        7);
  }

  /** Adds a fault, and checks the trials on show, event by event. */
  private static Stage strike(Stage before, long atNanos, String fault) {
    JsonNode json = text(fault).json();
    Stage.Changed changed = new FaultAtCursor(before, atNanos, json).make();
    Stage after = before.of(new ScenarioText(changed.text()), changed.cases());
    for (int i = 0; i < before.places().size(); i++) {
      List<TraceEvent> was = new ArrayList<>();
      List<TraceEvent> is = new ArrayList<>();
      boolean hadEnded =
          before.trials().get(i).traceWhile(e -> e.atNanos() < atNanos && was.add(e)).isPresent();
      after.trials().get(i).traceWhile(e -> e.atNanos() <= atNanos && is.add(e));
      TraceEvent next = is.get(was.size());

      assertThat(is.subList(0, was.size()).toString()).isEqualTo(was.toString());
      assertThat(hadEnded || next.atNanos() == atNanos)
          .as("nothing new before the cursor")
          .isTrue();
      assertThat(is).anyMatch(e -> e.atNanos() == atNanos && e.toString().startsWith("Fault"));
    }
    return after;
  }

  static Stream<Arguments> everyAlgorithmInEveryWorld() {
    return CATALOG.algorithms().stream()
        .map(Algorithm::type)
        .flatMap(type -> WORLDS.stream().map(world -> Arguments.of(type, world)));
  }

  @ParameterizedTest
  @MethodSource("everyAlgorithmInEveryWorld")
  void allBeforeTheCursorStaysAsItWas(String type, String world) {
    Stage stage = stage("'nodes': 3, 'algorithms': ['" + type + "'], " + world, 0);
    // Half of the faults in each world, so that each algorithm meets them all.
    for (int i = 0; i < FAULTS.size() / 2; i++) {
      String fault = FAULTS.get(WORLDS.indexOf(world) % 2 * FAULTS.size() / 2 + i);
      stage = strike(stage, millis(101.003 + 130 * i), fault);
    }
  }

  @Test
  void aFaultMayGoBeforeThoseThatAreThereAndCutsNoneOff() {
    Stage stage =
        stage(
            "'nodes': 5, 'algorithms': ['raft', 'zookeeper'], 'faults': [{'type': 'kill', 'target': 'random', 'at': '70s'}]",
            0,
            1);

    Stage after = strike(stage, seconds(1), "{'type': 'kill', 'target': 1}");

    assertThat(Time.format(after.first().setup().durationNanos())).isEqualTo("100s");
  }

  @Test
  void theFaultGoesIntoEveryListOfFaults() {
    String keys =
        """
        'nodes': 3, 'algorithms': ['raft'], 'faults': [{'type': 'kill', 'target': 'leader'}],
        'variants': {'own': {'faults': [], 'duration': '1s'}, 'less': {'faults.0': null, 'duration': '1s'}, 'same': {}}""";

    Stage after = strike(stage(keys, 0), millis(500), "{'type': 'crash', 'target': 2}");

    assertThat(after.scenario().cases())
        .extracting(each -> each.setup().faults().size())
        .containsExactly(1, 1, 2);
    assertThat(after.scenario().cases())
        .extracting(each -> each.setup().durationNanos())
        .containsExactly(seconds(5), seconds(1), 0L);
  }

  @Test
  void whereAnotherPointLacksTheNodeOnlyThisOneIsKeptWithItsDefaultClients() {
    String keys =
        """
        'nodes': 3, 'algorithms': ['raft', 'etcd'], 'duration': '9s', 'sweep': {'nodes': [3, 5]},
        'variants': {'slow': {'faults': [{'type': 'slow-network', 'target': 1, 'loss': 0.1}]}, 'calm': {}}""";

    Stage after = strike(stage(keys, 7, 6), seconds(1), "{'type': 'kill', 'target': 5}");

    assertThat(after.trials())
        .extracting(each -> each.subject().label())
        .containsExactly("etcd", "raft");
    assertThat(after.scenario().cases()).hasSize(2);
    assertThat(after.first().setup().hasWrites()).isTrue();
  }

  @Test
  void anOutageThatOutlastsTheDurationCanBeHealed() {
    String keys =
        "'nodes': 3, 'algorithms': ['raft'], 'duration': '1s', 'faults': [{'type': 'kill', 'target': [1, 2]}]";

    Stage after = strike(stage(keys, 0), seconds(4), "{'type': 'heal', 'target': 2}");

    assertThat(after.trials().get(0).run().outages())
        .singleElement()
        .matches(outage -> outage.isFinished());
  }

  @Test
  void whereALongerDurationWouldChangeThePastTheFaultIsRefused() {
    String keys =
        """
        'nodes': 3, 'algorithms': ['raft'], 'duration': '1s',
        'faults': [{'type': 'kill', 'target': [1, 2]}, {'type': 'pause', 'target': 3, 'every': '700ms', 'for': '1ms'}]""";

    assertThatThrownBy(() -> strike(stage(keys, 0), seconds(4), "{'type': 'heal', 'target': 2}"))
        .hasMessageContaining("no fault begins after the duration of 1s");
  }

  @Test
  void aNodeThatIsResumedCountsTowardsTheQuorumAgain() {
    String keys =
        """
        'nodes': 5, 'algorithms': ['raft'], 'initialLeader': 1, 'duration': '3s',
        'faults': [{'type': 'pause', 'target': [2, 3]}, {'type': 'kill', 'target': 4, 'at': '20ms'},
                   {'type': 'pause', 'target': 1, 'at': '100ms', 'for': '1s'}]""";

    Stage after = strike(stage(keys, 0), millis(10), "{'type': 'heal', 'target': 'all'}");

    // Were they still taken for stopped, the leader would have lost its quorum with node 4.
    assertThat(after.trials().get(0).run().leadership().needlessElections()).isEqualTo(1);
  }

  @Test
  void aLongTrialIsShownAroundTheCursorWithNothingLeftOut() throws IOException {
    Stage stage = stage("'nodes': 5, 'algorithms': ['raft'], 'duration': '5m'", 0);
    String data = Json.tree(stage.replays(Json.tree(200_000_000))).at("/replays/0/data").asText();

    JsonNode shown =
        Json.MAPPER.readTree(
            new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(data))));

    assertThat(shown.path("from").asLong()).isBetween(100_000_000L, 199_000_000L);
    assertThat(shown.path("to").asLong()).isBetween(201_000_000L, 299_000_000L);
    assertThat(shown.path("gaps")).isEmpty();
  }
}
