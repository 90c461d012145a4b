package electsim.scenarios;

import static electsim.scenarios.Examples.draft;
import static electsim.scenarios.Examples.raftCrash;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
  /** Each fault stands on line 2, and replaces the good key that it starts with. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'trails': 5                                  | trails is an unknown key; did you mean 'trials'?
          'network': {'latancy': '1ms'}                | network.latancy is an unknown key; did you mean 'latency'?
          'seed': 1, 'seed': 2                         | seed is repeated (first on line 2)
          'seed': 1 'trials': 2                        | not valid JSON
          'seed': 99999999999999999999                 | seed is too large a number
          'host': {'fsync': 2}                         | host.fsync needs a unit, such as '2ms'
          'host': {'fsync': '-2ms'}                    | host.fsync must be zero or more
          'host': {'fsync': '2 weeks'}                 | host.fsync must be a time such as
          'host': {'clockDrift': 0.9}                  | host.clockDrift must be a share from 0 to 0.5
          'host': []                                   | host must be an object
          'duration': '0s'                             | duration must be above zero
          'duration': '9000h'                          | duration must be at most a year
          'trials': 0                                  | trials must be a whole number from 1 to
          'trials': 1.5                                | trials must be a whole number
          'format': 0                                  | format must be
          'start': 'warm'                              | start cannot be 'warm'
          'initialLeader': 9                           | initialLeader must be the id of a voter
          'network': {'loss': 5}                       | network.loss must be a share from 0 to 1
          'network': {'bandwidth': 100}                | network.bandwidth must be a rate above zero
          'network': {'maxRto': '1ms'}                 | network.maxRto must be at least minRto
          'network': {'rtt': 'absent.csv'}             | network.rtt names absent.csv, which is not a file
          'network': {'latency': {'min': '1ms'}}       | network.latency needs the key 'type'
          'network': {'latency': {'type': 'uniform', 'min': '2ms'}}               | network.latency needs the key 'max'
          'network': {'latency': {'type': 'uniform', 'min': '2ms', 'max': '1ms'}} | network.latency.max must be at least min
          'nodes': 0                                   | nodes must be a whole number from 1 to 2000
          'nodes': 1000000000                          | nodes must be a whole number from 1 to 2000
          'nodes': []                                  | nodes is empty
          'nodes': [{'id': 1, 'role': 'observer'}]     | nodes needs at least one voter
          'nodes': [{'id': 1}, {'id': 1}]              | nodes.1 repeats the id 1
          'nodes': [{'id': 1, 'settings': {'hartbeat': '1s'}}] | nodes.0.settings.hartbeat is unknown to every listed algorithm; did you mean 'heartbeat'?
          'nodes': [{'id': 1, 'settings': {'quorum': 1}}]      | nodes.0.settings.quorum must be the same on all nodes
          'nodes': [{'id': 1, 'site': 'a'}, {'id': 2, 'site': 'c'}], 'network': {'rtt': {'a': {'b': '1ms'}}} | network.rtt has no round trip between 'a' and 'c'
          'algorithms': []                             | algorithms is empty
          'algorithms': ['rafft']                      | algorithms.0 cannot be 'rafft'; did you mean 'raft'?
          'algorithms': [{'type': 'raft', 'quorum': 6}]        | algorithms.0.quorum is above the number of voters
          'algorithms': [{'type': 'raft', 'heartbeat': '0ms'}] | algorithms.0.heartbeat must be above zero
          'algorithms': [{'type': 'raft', 'heartbeat': 50}]    | algorithms.0.heartbeat needs a unit
          'algorithms': [{'type': 'raft', 'preVote': 'yes'}]   | algorithms.0.preVote must be true or false
          'algorithms': [{'type': 'raft', 'label': 'a'}, {'type': 'etcd', 'label': 'a'}] | algorithms.1 repeats the label 'a'
          'faults': [{'type': 'kill'}]                 | faults.0 needs the key 'target'
          'faults': [{'type': 'kill', 'target': 'leeder'}]     | faults.0.target must be a node
          'faults': [{'type': 'kill', 'target': 1}, {'type': 'kill', 'target': 9}] | faults.1 names node 9
          'faults': [{'type': 'kill', 'target': 'site:west'}]  | faults.0 names site 'west'
          'faults': [{'type': 'kill', 'target': 1, 'every': '0s'}] | faults.0.every must be above zero
          'faults': [{'type': 'kill', 'target': 1, 'until': '9s'}] | faults.0.until only ends a fault that recurs
          'faults': [{'type': 'slow-network', 'target': 1}]    | faults.0 needs the key 'latency' or 'loss'
          'faults': [{'type': 'partition', 'groups': [[1, 2], [2, 3]]}] | faults.0.groups puts a node in two groups
          'sweep': {'nodes': []}                       | sweep.nodes is empty
          'sweep': {'nodes': [3, 3]}                   | sweep.nodes.1 repeats the value 3
          'sweep': {'nodes': [3, 0]}                   | sweep.nodes.1 must be a whole number
          'sweep': {'network.los': [0]}                | the path 'network.los' matches nothing: did you mean 'loss'?
          'sweep': {'algorithms.tickTime': [500]}      | the path 'algorithms.tickTime' matches nothing: no listed algorithm
          'variants': {'a': {'faults.0.type': 'kill'}} | the path 'faults.0.type' matches nothing
          'variants': {'a': {'seed.x': 1}}             | the path 'seed.x' matches nothing
          'variants': {'a': {'network.rtt.a.b': '1s'}} | the path 'network.rtt.a.b' matches nothing: no node has that site
          'variants': {'a': {'host': {'fsinc': '1s'}}} | variants.a.host.fsinc is an unknown key
          'variants': {'a': {'sweep': {}}}             | variants.a.sweep belongs at the top
          'expect': [{'field': 'servingMs.q99', 'max': 1}]     | expect.0.field names no figure of a result; did you mean 'servingMs.p9
          'algorithms': ['Vault']                      | algorithms.0 cannot be 'Vault'; it runs HashiCorp
          'algorithms': ['galera']                     | algorithms.0 cannot be 'galera'; the choices are:
          'algorithms': ['zoo']                        | algorithms.0 cannot be 'zoo'; did you mean 'zookeeper' or 'zookeeper-optimized'?
          'algorithms': [{'type': 'etcd', 'electionTimeout': 1}] | algorithms.0.electionTimeout is an unknown key; did you mean 'election-timeout'?
          'faults': [{'type': 'restart', 'target': 1}] | faults.0.type cannot be 'restart'; to restart a node, give 'kill' or 'shutdown' its time down
          'faults': [{'type': 'explode', 'target': 1}] | faults.0.type cannot be 'explode'; the choices are: kill,
          'faults': [{'type': 'heal', 'for': '1s'}]    | faults.0.for is an unknown key; the choices are: type, target, at
          'expect': [{'field': 'p99', 'max': 1}]       | expect.0.field names no figure of a result; say what it is of, such as 'servingMs.p99'
          'expect': [{'field': 'uptime', 'max': 1}]    | expect.0.field names no figure of a result; none of the
          'expect': [{'field': 'winners.9', 'max': 1}]         | expect.0 names node 9
          'expect': [{'field': 'unfinished'}]                  | expect.0 needs the key 'min' or 'max'
          'expect': [{'field': 'unfinished', 'max': 0, 'label': 'rat'}]        | expect.0 matches no result; no label is 'rat'; did you mean 'raft'?
          'expect': [{'field': 'unfinished', 'max': 0, 'point': {'nodes': 3}}] | expect.0 matches no result
          """)
  void theMessageNamesTheFileLineKeyAndFix(String keys, String message) {
    String nodes = keys.startsWith("'nodes'") ? "" : "'nodes': 5, ";
    String algorithms = keys.startsWith("'algorithms'") ? "" : "'algorithms': ['raft'], ";

    assertThatThrownBy(() -> draft(nodes + algorithms + "\n" + keys).check())
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("mine.json, line 2: " + message.replace('\'', '"'));
  }

  @Test
  void nodesAndAlgorithmsAreRequired() {
    assertThatThrownBy(() -> draft("'nodes': 3").check()).hasMessageContaining("\"algorithms\"");
    assertThatThrownBy(() -> draft("'algorithms': ['raft']").check())
        .hasMessageContaining("\"nodes\"");
  }

  @Test
  void aFaultOfOnePointNamesThatPoint() {
    assertThatThrownBy(
            () -> raftCrash("'sweep': {'nodes': [5, 3]}").set("algorithms.quorum=4").check())
        .hasMessageContaining("--set: algorithms.quorum is above the number of voters")
        .hasMessageEndingWith("[with nodes=3]");
  }

  @Test
  void onlyRunningNeedsADuration() {
    Scenario idle = draft("'nodes': 3, 'algorithms': ['raft']").check();
    Scenario endless = raftCrash("").set("faults.0.every=1s").check();

    assertThatThrownBy(idle::requireRunnable).hasMessageContaining("needs a \"duration\"");
    assertThatThrownBy(endless::requireRunnable).hasMessageContaining("a fault recurs");
  }

  @Test
  void aHugeSweepIsRefusedBeforeItIsExpanded() {
    List<Integer> thousand = IntStream.rangeClosed(1, 1000).boxed().toList();
    Draft huge =
        raftCrash("")
            .with("sweep.nodes", thousand)
            .with("sweep.seed", thousand)
            .with("sweep.trials", thousand);

    assertThatThrownBy(huge::check).hasMessageContaining("more points than the limit of 10000");
  }

  @Test
  void filesThatAreMissingHugeEmptyOrBottomlessAreRefused(@TempDir Path folder) throws IOException {
    Path huge = Files.write(folder.resolve("huge"), new byte[InputFiles.MAX_BYTES + 1]);
    Path empty = Files.createFile(folder.resolve("empty"));
    Path deep = Files.writeString(folder.resolve("deep"), "[".repeat(100_000));

    assertThatThrownBy(() -> Scenario.load(folder.resolve("x"))).hasMessageContaining("no such");
    assertThatThrownBy(() -> Scenario.load(huge)).hasMessageContaining("limit of 10 MB");
    assertThatThrownBy(() -> Scenario.load(empty)).hasMessageContaining("is empty");
    assertThatThrownBy(() -> Scenario.load(deep)).hasMessageContaining("nesting depth");
  }

  @Provide
  Arbitrary<String> assignments() {
    Arbitrary<String> path =
        Arbitraries.of(
            ("nodes nodes.0 nodes.1.host nodes.1.settings nodes.1.settings.heartbeat nodes.0.site"
                    + " algorithms algorithms.0 algorithms.type algorithms.label algorithms.raft"
                    + " algorithms.electionTimeout.type network network.rtt network.latency.type"
                    + " host faults faults.0 faults.0.type faults.0.target faults.0.target.0 name"
                    + " variants variants.a variants.a.nodes sweep sweep.nodes sweep.algorithms"
                    + " expect expect.0 workload workload.writesPerSecond deadline seed . a. .a")
                .split(" "));
    Arbitrary<String> value =
        Arbitraries.of(
            "null true 0 -1 3 1e99 x 1ms raft cut {} [] [null] [[]] [{}] [3] {\"a\":null} {\"type\":3}"
                .split(" "));
    return path.flatMap(left -> value.map(right -> left + "=" + right));
  }

  @Property(seed = "1", tries = 600)
  void anyOverridesAreTakenOrRefusedAsBadInput(
      @ForAll("assignments") String first, @ForAll("assignments") String second) {
    try {
      raftCrash("").set(first).set(second).check();
    } catch (BadInput refused) {
      // Anything else that is thrown would reach the user as a stack trace.
    }
  }
}
