package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImporterTest extends ImportFixture {
  private static final String SECRET = "hunter2";

  private static String example(String name) throws IOException {
    return Files.readString(Path.of("../scenarios/examples", name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zoo.cfg", "etcd.yml", "elasticsearch.yml"})
  void theSampleInputsImportAndRun(String name) throws IOException {
    List<String> regions = List.of("East US", "West US 2", "North Europe");
    for (int id = 1; id <= (name.equals("zoo.cfg") ? 6 : 3); id++) {
      sites.add(id + "=" + regions.get(id % 3));
    }
    var scenario =
        scenario(
            example("configs/ping.txt"),
            example("configs/" + name),
            example("configs/fsync.txt"),
            example("regions.csv"));

    assertThat(scenario.get("variants")).hasSize(6);
    assertThat(scenario.at("/network/rtt/East US/North Europe").asText()).isEqualTo("74ms");
    assertThat(scenario.at("/network/latency/type").asText()).isEqualTo("empirical");
    assertThat(scenario.at("/host/fsync/type").asText()).isEqualTo("empirical");
  }

  static List<String> filesWithSecrets() {
    return List.of(
        ZOO + "ssl.keyStore.password=hunter2\n",
        "initial-cluster-token: hunter2\ninitial-cluster: a=http://u:hunter2,x@h1:2380,b=http://h2:2380\n",
        "ETCD_ELECTION_TIMEOUT=\"1000\"\nETCD_ROOT_PASSWORD=\"hunter2\"\nETCD_INITIAL_CLUSTER=a=http://h:1\n",
        "server = true\nencrypt = \"hunter2\"\nbootstrap_expect = 3\nretry_join = [\"provider=aws secret_access_key=hunter2\"]\n",
        "{\"server\": true, \"node_name\": \"a\", \"acl\": {\"tokens\": {\"agent\": \"hunter2\"}}}",
        "storage \"raft\" {\n retry_join {\n leader_api_addr = \"https://u:hunter2@b:8200\"\n }\n}\nseal \"transit\" {\n token = \"hunter2\"\n}\n",
        "process.roles=controller\ncontroller.quorum.voters=1@a:9093\nssl.key.password=hunter2\n",
        compose(
            "bitnami/zookeeper:3.9",
            "environment:\n- ZOO_SERVERS=a:1:2,b:1:2\n- ZOO_SERVER_PASSWORDS=hunter2\n- JVMFLAGS=-Dzookeeper.ssl.keyStore.password=hunter2"),
        "[Service]\nEnvironment=TOKEN=hunter2\nExecStart=/bin/etcd --name a --initial-cluster-token ${TOKEN}\n",
        "kind: Pod\nspec:\n  containers:\n  - image: opensearch:2\n    env:\n    - {name: node.name, value: a}\n    - {name: PASSWORD, value: hunter2}\n",
        "discovery.zen.fd.ping_timeout: \"5s\"\nshield.ssl.keystore.password: \"hunter2\"\nnode.name: n\n");
  }

  @ParameterizedTest
  @MethodSource("filesWithSecrets")
  void secretsStayOutOfTheScenario(String text) {
    scenario(text);
    assertThat(imported.scenario()).doesNotContain(SECRET);
  }

  /**
   * A damaged file is imported or refused: it never crashes the import or gives away its secret.
   */
  @ParameterizedTest
  @MethodSource("filesWithSecrets")
  void secretsStayOutOfWhatADamagedFileGives(String text) {
    Random random = new Random(1);
    String marks = "\"'\n :=#\\{[$";
    for (int round = 0; round < 50; round++) {
      StringBuilder damaged = new StringBuilder(text);
      int place = random.nextInt(text.length());
      if (random.nextBoolean()) {
        damaged.deleteCharAt(place);
      } else {
        damaged.insert(place, marks.charAt(random.nextInt(marks.length())));
      }
      String output;
      try {
        output = Importer.readTexts(Map.of("a", damaged.toString()), ImportOptions.NONE).scenario();
      } catch (BadInput e) {
        output = e.getMessage();
      }
      assertThat(output).as(damaged.toString()).doesNotContain(SECRET);
    }
  }

  @Test
  void textPastedFromAWikiOrATerminalEqualsCleanText() throws IOException {
    String etcd = example("configs/etcd.yml");
    String ping = "4 packets transmitted, 1 received\nrtt min/avg/max = 1/2/3 ms";
    assertThat(
            scenario(
                "```yaml\n"
                    + etcd.replace(' ', '\u00a0')
                    + "logger: zap # not --config-file\n```\n",
                "\u001b[32m" + ping + "\u001b[0m"))
        .isEqualTo(scenario(etcd, ping));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ping times in ms", "Network: production", "services: networking"})
  void aTitleDoesNotDisguiseATable(String title) {
    var rtt = scenario(ZOO, title + "\nhost,zk1,zk2,zk3\nzk1,,1,2\nzk2,1,,3\n").at("/network/rtt");
    assertThat(rtt.at("/zk2/zk3").asText()).isEqualTo("3ms");
  }

  @Test
  void namesStayText() {
    String odd = "a\"b\\ */ \n\"trials\": 1";
    sites.addAll(List.of("zk1=" + odd, "zk2=x", "zk3=x"));
    assertThat(scenario(ZOO).at("/nodes/0/site").asText()).isEqualTo(odd);

    Path file = write("zoo\n\"trials\": 1,", ZOO);
    assertThat(json(Importer.read(List.of(file), ImportOptions.NONE).scenario()).has("trials"))
        .isFalse();
  }

  @Test
  void saysWhyFilesMakeNoScenario() {
    assertThat(refusal("Dear reader")).contains("none of the files that import reads");
    assertThat(refusal("")).contains("holds no settings");
    assertThat(refusal("t\0i\0c\0k\0")).contains("UTF-16");
    assertThat(refusal("rtt min/avg/max = 1/2/3 ms")).contains("no file describes a cluster");
    assertThat(refusal(ZOO, "election-timeout: 1000")).contains("different systems");
    assertThatThrownBy(() -> Importer.read(List.of(folder.resolve("gone")), ImportOptions.NONE))
        .hasMessageContaining("no such file");
  }

  @Test
  void aScenarioHasALightWorkloadAndARollingRestartThatCompletes() {
    assertThat(scenario(ZOO).at("/workload/writesPerSecond").asInt()).isEqualTo(5);

    var restart =
        new Runner(1).run(Scenario.parse(imported.scenario()).with("trials", 2)).results().get(2);

    assertThat(restart.variant()).isEqualTo("rolling restart");
    assertThat(restart.procedure().completed()).isEqualTo(2);
    assertThat(restart.procedure().steps()).hasSize(3);
  }

  @Test
  void textsReferOnlyToOneAnother() {
    String onDisk = write("servers", ZOO).toString();
    String fixed = "tickTime=500\ninitLimit=8\nsyncLimit=4\ndynamicConfigFile=" + onDisk;
    assertThatThrownBy(
            () -> Importer.readTexts(Map.of(folder + "/zoo.cfg", fixed), ImportOptions.NONE))
        .hasMessageContaining("which is not here");

    String mounting = compose("zookeeper:3.8", "volumes: ['./conf:/conf']");
    Map<String, String> texts =
        Map.of("c.yml", mounting, "conf/zoo.cfg", ZOO, "t", "h,zk1,zk2,zk3\nzk1,,1,2\nzk2,1,,3");
    assertThat(Importer.readTexts(texts, ImportOptions.NONE).json().get("name").asText())
        .isEqualTo("ZooKeeper 3.8, 3 voters in 3 sites");
  }

  @Test
  void theOptionChoosesAmongSystems() {
    String both =
        compose("zookeeper:3.8", "")
            + "  two:\n    image: etcd:v3.5.1\n    command: etcd --name a\n";
    assertThat(refusal(both)).contains("ZooKeeper and etcd", "--system");
    system = "ETCD";
    assertThat(name(both)).isEqualTo("etcd 3.5.1, 1 voter");
    system = "chubby";
    assertThat(refusal(both)).contains("none of ZooKeeper, etcd");
  }
}
