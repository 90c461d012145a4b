package electsim.scenarios;

import static electsim.scenarios.Examples.CRASH;
import static electsim.scenarios.Examples.draft;
import static electsim.scenarios.Examples.raftCrash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.core.api.Setting;
import electsim.core.model.Distribution;
import electsim.core.model.Network;
import electsim.core.model.Time;
import electsim.scenarios.input.Json;
import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
  private static final String THREE = "'nodes': 3, 'algorithms': ['raft', 'zen', 'etcd'], " + CRASH;
  private static final String VERSIONED = "'nodes': 3, 'algorithms': ['raft', 'zookeeper', 'zen']";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          network.loss=0.05                    | /network/loss                     | 0.05
          network.latency.p99=9ms              | /network/latency/p99              | 9ms
          faults.0.type=kill                   | /faults/0/type                    | kill
          faults.0.target=[1,2]                | /faults/0/target                  | [1,2]
          faults.0.for=2s                      | /faults/0/for                     | 2s
          nodes.2.host.fsync=9ms               | /nodes/2/host                     | {"fsync":"9ms"}
          nodes.0.settings.fd.ping_retries=9   | /nodes/0/settings/fd.ping_retries | 9
          algorithms.fd.ping_interval=5s       | /algorithms/1/fd.ping_interval    | 5s
          algorithms.1.fd.ping_interval=5s     | /algorithms/1/fd.ping_interval    | 5s
          algorithms.etcd.checkQuorum=false    | /algorithms/2/checkQuorum         | false
          algorithms.electionTimeout.max=1s    | /algorithms/0/electionTimeout/max | 1s
          workload.writesPerSecond=10          | /workload/writesPerSecond         | 10
          sweep.network.loss=[0,0.1]           | /sweep/network.loss               | [0,0.1]
          name=a=b                             | /name                             | a=b
          """)
  void aPathReachesAnyKey(String assignment, String pointer, String expected) {
    assertThat(Json.plain(draft(THREE).set(assignment).check().json().at(pointer)))
        .isEqualTo(expected);
  }

  @Test
  void resultsComeByVariantThenPointThenAlgorithm() {
    Scenario scenario =
        draft(
                "'nodes': 3, 'algorithms': ['raft', 'etcd'], 'variants': {'b': {}, 'a': {}},"
                    + "'sweep': {'nodes': [5, 3], 'seed': [7, 8]}")
            .check();

    assertThat(scenario.cases())
        .extracting(Case::title)
        .hasSize(16)
        .startsWith(
            "raft (b, nodes=5, seed=7)",
            "etcd (b, nodes=5, seed=7)",
            "raft (b, nodes=5, seed=8)",
            "etcd (b, nodes=5, seed=8)",
            "raft (b, nodes=3, seed=7)")
        .endsWith("etcd (a, nodes=3, seed=8)");
  }

  @Test
  void aSettingForAllNamesTheAlgorithmsThatLackIt() {
    assertThat(
            draft(THREE + ", 'sweep': {'algorithms.pre-vote': [true, false]}").check().warnings())
        .containsExactly("algorithms.pre-vote does not apply to raft, zen");
  }

  @ParameterizedTest
  @CsvSource({"6.8, 3.9, 6.8, 'raft, zookeeper'", "3.5, 3.5, 2.4, 'raft, zen'"})
  void aVersionReachesOnlyTheAlgorithmsWithSuchARelease(
      String version, String zooKeeper, String zen, String others) {
    Scenario scenario = draft(VERSIONED).set("algorithms.version=" + version).check();

    assertThat(scenario.json().at("/algorithms/1/version").asText()).isEqualTo(zooKeeper);
    assertThat(scenario.json().at("/algorithms/2/version").asText()).isEqualTo(zen);
    assertThat(scenario.warnings()).contains("algorithms.version does not apply to " + others);
  }

  @Test
  void aReleaseOfNoListedAlgorithmIsRefused() {
    assertThatThrownBy(() -> draft(VERSIONED).set("algorithms.version=9").check())
        .hasMessageContaining("must be a release of 3.4");
  }

  @Test
  void aWholeDoesNotUndoAPartThatIsListedBeforeIt() {
    for (String keys :
        List.of(
            "'sweep': {'network.loss': [0.1], 'network': [{'latency': '1ms'}]}",
            "'variants': {'lossy': {'network.loss': 0.1, 'network': {'latency': '1ms'}}}")) {
      Network network = raftCrash(keys).check().cases().get(0).setup().network();

      assertThat(network.loss()).isEqualTo(0.1);
      assertThat(network.latency()).isEqualTo(Distribution.constant(Time.MILLISECOND));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          network.rtt={"a":{"b":"9ms"}} | network.rtt adds nothing, because no node has a "site"
          duration=2s                   | faults.0 never begins: its "at" is not within the "duration"
          faults.0.until=2s             | faults.0 never begins: its "at" is not before its "until"
          host.fsync=9ms                | the sweep replaces host.fsync
          """)
  void warnsOfWhatHasNoEffect(String assignment, String warning) {
    Draft late =
        raftCrash("'sweep': {'host': [{}]}").set("faults.0.at=2s").set("faults.0.every=1s");

    assertThat(late.set("duration=2001ms").check().warnings()).isEmpty();
    assertThat(late.set(assignment).check().warnings()).containsExactly(warning);
  }

  @Test
  void nullTakesAnItemOutOfItsList() {
    Draft two =
        raftCrash("'trials': 1")
            .set(
                "faults=[{\"type\": \"kill\", \"target\": 1}, {\"type\": \"crash\", \"target\": 2}]");

    assertThat(two.set("faults.0=null").check().json().get("faults").findValuesAsText("type"))
        .containsExactly("crash");
  }

  @Test
  void variantsSetTrialsAndNodesUnlessTheCommandLineSetsTrials() {
    Draft sized = raftCrash("'variants': {'small': {}, 'large': {'nodes': 9, 'trials': 4}}");

    assertThat(sized.check().cases()).extracting(Case::trials).containsExactly(1000L, 4L);
    assertThat(sized.check().cases().get(1).setup().members()).hasSize(9);
    assertThat(sized.withFlags(List.of(), 7L, null).check().cases())
        .extracting(Case::trials)
        .containsExactly(7L, 7L);
  }

  @Test
  void settingASweptPathPinsIt() {
    assertThat(raftCrash("'sweep': {'nodes': [3, 5]}").set("nodes=7").check().cases())
        .extracting(Case::title)
        .containsExactly("raft (nodes=7)");
  }

  @Test
  void aNewTypeOfDistributionDropsTheOldOnesKeys() {
    Scenario scenario =
        raftCrash("")
            .set("network.latency.type=exponential")
            .set("network.latency.mean=2ms")
            .check();

    assertThat(scenario.cases().get(0).setup().network().latency())
        .isEqualTo(new Distribution.Exponential(2 * Time.MILLISECOND));
  }

  @Test
  void aNewTypeOfAlgorithmHasItsOwnDefaults() {
    Case etcd = raftCrash("'sweep': {'algorithms.0.type': ['etcd']}").check().cases().get(0);

    assertThat(etcd.label()).isEqualTo("etcd");
    assertThat(etcd.settings().get(Setting.flag("checkQuorum", false, ""))).isTrue();
  }

  @Test
  void aRoundTripThatIsListedOneWayChangesBothWays() {
    Case changed =
        draft(
                "'nodes': [{'id': 1, 'site': 'a'}, {'id': 2, 'site': 'b'}], 'algorithms': ['raft'],"
                    + "'network': {'rtt': {'a': {'b': '10ms'}}}")
            .set("network.rtt.b.a=30ms")
            .check()
            .cases()
            .get(0);

    assertThat(changed.setup().network().distanceNanos("a", "b")).isEqualTo(Time.millis(15));
  }

  @Test
  void aCaseOnItsOwnGivesTheSameFigures() {
    Scenario whole =
        draft(THREE + ", 'trials': 5, 'variants': {'a': {}, 'b': {'faults.0.type': 'kill'}}")
            .set("nodes.0.settings.fd.ping_retries=9")
            .set("sweep.network.loss=[0,0.1]")
            .check();
    Case last = whole.cases().get(11);
    Runner runner = new Runner(1);

    assertThat(runner.run(whole.only(last)).results())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("variant", "point")
        .isEqualTo(runner.run(List.of(last)));
  }
}
