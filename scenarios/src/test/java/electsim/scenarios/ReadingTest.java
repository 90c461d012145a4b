package electsim.scenarios;

import static electsim.scenarios.Examples.draft;
import static electsim.scenarios.Examples.raftCrash;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import electsim.core.api.Algorithm;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.scenarios.format.DistributionFormat;
import electsim.scenarios.format.FaultFormat;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import electsim.scenarios.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static <T> T read(Shape<T> shape, JsonNode json) {
    return Value.of(new Origin("test", 0, "key"), json).as(shape);
  }

  @Test
  void theDefaultsAreAThousandTrialsOnALan() {
    Case only = draft("'nodes': 3, 'algorithms': ['raft']").check().cases().get(0);

    assertThat(only.trials()).isEqualTo(1000);
    assertThat(only.seed()).isEqualTo(1);
    assertThat(only.setup())
        .usingRecursiveComparison()
        .isEqualTo(Setup.voters(3).network(Network.LAN).host(Host.DEFAULT).build());
  }

  @ParameterizedTest
  @CsvSource({
    "250us, 250000",
    "250µs, 250000",
    "1.5ms, 1500000",
    "1.5 MS, 1500000",
    ".5s, 500000000",
    "5m, 300000000000",
    "1h, 3600000000000",
    "0ms, 0"
  })
  void timesCarryAUnit(String text, long nanos) {
    assertThat(read(Units.TIME, TextNode.valueOf(text))).isEqualTo(nanos);
  }

  @ParameterizedTest
  @CsvSource({"1Gbps, 125e6", "100MB/s, 100e6", "8 Mbit/s, 1e6", "1MiB/s, 1048576", "8mbps, 1e6"})
  void bandwidthIsInBitsOrBytes(String text, double bytesPerSecond) {
    assertThat(read(Units.BANDWIDTH, TextNode.valueOf(text))).isEqualTo(bytesPerSecond);
  }

  @Property(seed = "1", tries = 200)
  void timesAndSizesReadBackAsWritten(
      @ForAll @LongRange(max = 1_000_000_000_000_000L) long amount) {
    assertThat(read(Units.TIME, TextNode.valueOf(Time.format(amount)))).isEqualTo(amount);
    assertThat(read(Units.BYTES, TextNode.valueOf(Units.formatBytes(amount)))).isEqualTo(amount);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'2ms'",
        "{'type':'uniform','min':'1ms','max':'5ms','step':'2ms'}",
        "{'type':'normal','mean':'3ms','sd':'1ms'}",
        "{'type':'lognormal','median':'3ms','p99':'9ms'}",
        "{'type':'exponential','mean':'3ms'}",
        "{'type':'pareto','min':'3ms','shape':1.5}",
        "{'type':'empirical','samples':['1ms','2s'],'weights':[3.0,1.0]}"
      })
  void everyDistributionIsWrittenAsItWasRead(String text) throws IOException {
    JsonNode json = Json.MAPPER.readTree(text.replace('\'', '"'));

    assertThat(DistributionFormat.write(read(DistributionFormat.SHAPE, json))).isEqualTo(json);
  }

  @Test
  void everyFaultIsReadAndWrittenBack() {
    Scenario scenario =
        draft(
                """
                'nodes': [{'id': 1, 'site': 'east'}, {'id': 2}, {'id': 7, 'role': 'observer'}],
                'algorithms': ['raft'],
                'faults': [
                  {'type': 'kill', 'target': 'leader', 'at': '1s', 'for': '2s'},
                  {'type': 'pause', 'target': [7, 'follower'], 'every': '3s', 'until': '1m'},
                  {'type': 'partition', 'groups': ['site:east', [2, 7]]},
                  {'type': 'cut', 'from': 1, 'to': 'all', 'oneWay': true, 'loss': 0.5},
                  {'type': 'slow-network', 'target': 'random', 'latency': '80ms'},
                  {'type': 'slow-disk', 'target': 'followers'}]
                """)
            .check();
    List<Fault> faults = scenario.cases().get(0).setup().faults();

    assertThat(faults)
        .containsExactly(
            Fault.stop(Effect.How.KILL, Target.Word.LEADER)
                .startingAt(Time.SECOND)
                .lasting(2 * Time.SECOND),
            Fault.stop(Effect.How.PAUSE, new Target.Id(7), Target.Word.FOLLOWER)
                .recurring(3 * Time.SECOND, Time.MINUTE),
            Fault.of(
                new Effect.Partition(
                    List.of(
                        List.of(new Target.Site("east")),
                        List.of(new Target.Id(2), new Target.Id(7))))),
            Fault.of(
                new Effect.Cut(
                    List.of(new Target.Id(1)),
                    List.of(Target.Word.ALL),
                    0.5,
                    Effect.Cut.Scope.ONE_WAY)),
            Fault.of(
                new Effect.SlowNetwork(
                    List.of(Target.Word.RANDOM), Distribution.constant(Time.millis(80)), 0)),
            Fault.of(new Effect.SlowDisk(List.of(Target.Word.FOLLOWERS), null)));
    assertThat(scenario.with("faults", FaultFormat.write(faults)).cases().get(0).setup().faults())
        .isEqualTo(faults);
  }

  @Test
  void aNodeOverridesOnlyTheKeysThatItGives() {
    List<Case> cases =
        draft(
                """
                'nodes': [{'id': 1}, {'id': 2, 'host': {'fsync': '9ms'},
                                      'settings': {'election-timeout': 5000}}],
                'host': {'processing': '50us'},
                'algorithms': ['raft', 'etcd']
                """)
            .check()
            .cases();
    Case etcd = cases.get(1);
    Setting<?> timeout = Setting.millis("election-timeout", 1, "");

    assertThat(etcd.setup().members())
        .extracting(Member::host)
        .containsExactly(
            Host.of(Distribution.constant(50_000), Distribution.constant(1_000_000)),
            Host.of(Distribution.constant(50_000), Distribution.constant(9_000_000)));
    assertThat(etcd.cluster().settings(1).get(timeout)).isEqualTo(Time.SECOND);
    assertThat(etcd.cluster().settings(2).get(timeout)).isEqualTo(5 * Time.SECOND);
  }

  @Test
  void everyDefaultSurvivesBeingWrittenOut() {
    for (Algorithm algorithm : Catalog.installed().algorithms()) {
      Settings read =
          raftCrash("").with("algorithms.0", algorithm.type()).check().cases().get(0).settings();

      for (Setting<?> setting : algorithm.settings()) {
        assertThat(read.find(setting))
            .as(algorithm.type() + " " + setting.name())
            .usingRecursiveComparison()
            .isEqualTo(Settings.defaults(algorithm).find(setting));
      }
    }
  }

  @Test
  void aRepeatedTypeIsNumbered() {
    assertThat(draft("'nodes': 3, 'algorithms': ['raft', 'etcd', 'raft']").check().cases())
        .extracting(Case::label)
        .containsExactly("raft", "etcd", "raft 2");
  }

  @Test
  void aFileFromWindowsWithCommentsReadsAsACleanOne(@TempDir Path folder) throws IOException {
    String text =
        "\uFEFF{\r\n// three\r\n\"nodes\": 3, /* x */\r\n\"algorithms\": [\"raft\",],\r\n}";
    Path file = Files.write(folder.resolve("a.json"), text.getBytes(UTF_8));

    assertThat(Scenario.load(file).json())
        .isEqualTo(draft("'nodes': 3, 'algorithms': ['raft']").check().json());
  }

  @Test
  void keywordsInAnotherLetterCaseGiveTheSameResults() {
    String typed =
        """
        {"nodes": [{"id": 1, "site": "a"}, {"id": 2}, {"id": 3}, {"id": 4, "role": "Observer"}],
         "algorithms": ["ZooKeeper", {"type": "Raft"}], "start": "Stable", "trials": 3,
         "network": {"transport": "TCP"},
         "faults": [{"type": "Kill ", "target": "Leader"},
                    {"type": "PAUSE", "target": "Site:a", "for": "1ms"}]}
        """;
    Runner runner = new Runner(1);

    assertThat(Json.pretty(runner.run(Scenario.parse(typed)).results()))
        .isEqualTo(
            Json.pretty(runner.run(Scenario.parse(typed.toLowerCase(Locale.ROOT))).results()));
  }
}
