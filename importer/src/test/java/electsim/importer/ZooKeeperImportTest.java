package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZooKeeperImportTest extends ImportFixture {
  private static final String LIMITS = "tickTime=500\ninitLimit=8\nsyncLimit=4\n";
  private static final String SERVERS = ZOO.substring(LIMITS.length());

  @Test
  void marksWhatWasReadAndWhatAssumed() {
    JsonNode settings = settings(ZOO.replace("tickTime=500", ""));

    assertThat(settings.get("tickTime").asInt()).isEqualTo(3000);
    assertThat(settings.get("initLimit").asInt()).isEqualTo(8);
    assertThat(settings.get("syncLimit").asInt()).isEqualTo(4);
    assertThat(imported.scenario())
        .contains("\"tickTime\": 3000, // assumed", "\"syncLimit\": 4, // read from");
  }

  @Test
  void theVersionComesFromTheOption() {
    assertThat(settings(ZOO).get("version").asText()).isEqualTo("3.9");
    release = "3.5.10";
    assertThat(settings(ZOO).get("version").asText()).isEqualTo("3.5.10");
  }

  @Test
  void carriesOverRareSettingsOnlyIfTheyAreSet() {
    String rare = ZOO + "forceSync=no\nobserver.election.DelayMs=200\n";
    JsonNode settings = settings(rare, ZOO + "forceSync=no");
    assertThat(settings.get("forceSync")).isEqualTo(json("false"));
    assertThat(settings.get("observer.election.DelayMs").asInt()).isEqualTo(200);
    assertThat(settings.has("commitLogCount")).isFalse();
  }

  @Test
  void readsTheLimitsOnSessionsUnlessTheyAskForTheDefault() {
    JsonNode settings = settings(ZOO + "minSessionTimeout=-1\nmaxSessionTimeout=90000\n");
    assertThat(settings.has("minSessionTimeout")).isFalse();
    assertThat(settings.get("maxSessionTimeout").asInt()).isEqualTo(90_000);
    assertThat(settings(ZOO + "minSessionTimeout=500").get("minSessionTimeout").asInt())
        .isEqualTo(500);
  }

  @Test
  void readsEveryFormOfServerLine() {
    String servers =
        """
        server.30=[2001:db8::1]:2888:3888:participant;0.0.0.0:2181
        server.0=0.0.0.0:2888:3888;2181
        server.7=a:2888:3888|b:2889:3889
        server.9=c:2888:3888:observer;2181
        """;
    assertThat(nodes(LIMITS + servers))
        .isEqualTo(json("[{'id':0}, {'id':7}, {'id':9, 'role':'observer'}, {'id':30}]"));
  }

  @Test
  void aFileAsPeopleSaveItEqualsACleanOne() {
    String saved = "\uFEFF" + ZOO.replace("=", " = ").replace("\n", " \r\n\r\n");
    assertThat(scenario(saved)).isEqualTo(scenario(ZOO));
  }

  @Test
  void groupsAndWeightsBecomeSettingsOfTheVoters() {
    JsonNode nodes = nodes(ZOO + "server.4=o:1:2:observer\ngroup.1=1:2\ngroup.5=3\nweight.2=3\n");
    assertThat(nodes.findValues("settings"))
        .containsExactly(
            json("{'group':1, 'weight':1}"),
            json("{'group':1, 'weight':3}"),
            json("{'group':5, 'weight':1}"));
  }

  @Test
  void findsTheDynamicFileBesideOrAmongThoseGiven() {
    String fixed = LIMITS + "dynamicConfigFile=/opt/zk/conf/zoo.cfg.dynamic.100000000\n";
    assertThat(refusal(fixed)).contains("zoo.cfg.dynamic.100000000", "give that file too");
    assertThat(scenario(SERVERS, fixed)).isEqualTo(scenario(ZOO));

    write("zoo.cfg.dynamic.100000000", SERVERS);
    assertThat(scenario(fixed)).isEqualTo(scenario(ZOO));
    assertThat(refusal(SERVERS)).contains("give zoo.cfg too");
  }

  @Test
  void membersThatListThemselvesAsZerosLearnTheirNamesFromTheOthers() {
    sites.addAll(List.of("zk1=x", "zk2.example.com=y", "server.3=y"));
    JsonNode nodes =
        nodes(ZOO.replace("zk1.example.com", "0.0.0.0"), ZOO.replace("zk2.example.com", "0.0.0.0"));
    assertThat(nodes.findValuesAsText("site")).containsExactly("x", "y", "y");
  }

  @Test
  void readsTheDockerImagesVariablesAndDefaults() {
    JsonNode scenario =
        scenario(
            """
            services:
              zoo1:
                image: zookeeper:3.9
                environment:
                  ZOO_TICK_TIME: 700
                  ZOO_SERVERS: server.1=zoo1:2888:3888;2181 server.2=zoo2:2888:3888;2181
            """);
    assertThat(scenario.get("nodes")).hasSize(2);
    assertThat(scenario.at("/algorithms/0/tickTime").asInt()).isEqualTo(700);
    assertThat(scenario.at("/algorithms/0/syncLimit").asInt()).isEqualTo(2);
    assertThat(nodes("ZOO_SERVERS=server.1=a:1:2 server.2=b:1:2 server.3=c:1:2\n")).hasSize(3);
  }

  @Test
  void aFileWithoutServersIsStandalone() {
    assertThat(nodes("tickTime=2000\ndataDir=/tmp/zk\n")).hasSize(1);
    assertThat(warnings()).contains("standalone");
  }

  @Test
  void theLastOfARepeatedKeyCountsAsInZooKeeper() {
    assertThat(settings(ZOO + "tickTime=900").get("tickTime").asInt()).isEqualTo(900);
    assertThat(warnings()).contains("tickTime more than once");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tickTime=500 | tickTime=600 | disagree on tickTime: 500 in a, but 600 in b
          tickTime=500 | clientPort=1 | disagree on tickTime: 500 in a, but not set in b
          server.3     | server.4     | disagree on the servers: [1, 2, 3] in a, but [1, 2, 4] in b
          zk3          | zk9          | disagree on server.3
          """)
  void membersMustAgree(String from, String to, String message) {
    assertThat(refusal(ZOO, ZOO.replace(from, to))).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tickTime=500    | tickTime={{ tick }} | tickTime holds an unfilled placeholder, {{ tick }}
          zk2.example.com | ${HOST}             | server.2 holds an unfilled placeholder, ${HOST}
          server.2        | server.${ID}        | unfilled placeholder, ${ID}
          tickTime=500    | tickTime=2s         | not a whole number without a unit
          tickTime=500    | tickTime=500 # ms   | without a unit, quotes or a comment
          tickTime=500    | standaloneEnabled=no | not true or false
          tickTime=500    | tickTime=0          | tickTime must be above zero
          tickTime        | ticktime            | ticktime is not how tickTime is spelled
          server.2        | Server.2            | Server.2 is not a key of the form server.1
          syncLimit=4     | clientPort=2181     | syncLimit is not set
          :2888:3888      | :2888               | server.1 is not of the form
          tickTime=500    | group.1=1:2         | server.3 is in no group
          tickTime=500    | group.1=1:2:3:4     | there is no server.4
          tickTime=500    | electionAlg=0       | only FastLeaderElection
          """)
  void namesWhatIsWrong(String from, String to, String message) {
    assertThat(refusal(ZOO.replace(from, to))).contains(message);
  }

  private static final String OFFICIAL =
      "ZOO_SERVERS: server.1=a:1:2;2181 server.2=b:1:2;2181 server.3=c:1:2;2181";

  private static String container(String image, String... variables) {
    return compose(image, "environment:\n" + String.join("\n", variables).indent(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " / ",
      textBlock =
          """
          zookeeper:3.4.13 / ZOO_SERVERS: server.1=0.0.0.0:1:2 server.2=b:1:2 server.3=c:1:2 / 3.4.13 2000 5 2 -
          bitnami/zookeeper:3.8.4-debian-12-r1 / ZOO_SERVERS: a:1:2,b:1:2,c:1:2 / 3.8.4 2000 10 5 40000
          bitnamilegacy/zookeeper:3.7 / ZOO_SERVERS: a:1:2::4 b:1:2::5 c:1:2::6 / 3.7 2000 10 5 40000
          confluentinc/cp-zookeeper:7.5.0 / ZOOKEEPER_SERVERS: a:1:2;b:1:2;c:1:2 / 3.6 3000 10 5 -
          confluentinc/cp-zookeeper:5.3.1 / ZOOKEEPER_SERVERS: a:1:2;b:1:2;c:1:2 / 3.4 3000 10 5 -
          """)
  void eachImageHasItsOwnServersDefaultsAndVersion(String image, String servers, String expected) {
    assertThat(
            values(
                "version tickTime initLimit syncLimit maxSessionTimeout",
                container(image, servers)))
        .isEqualTo(expected);
    assertThat(imported.json().get("nodes")).hasSize(3);
    assertThat(warnings()).isEmpty();
  }

  @Test
  void confluentsImageHasItsOwnVariablesAndIgnoresTheOthers() {
    String text =
        container(
            "confluentinc/cp-zookeeper:7.5.0",
            "ZOOKEEPER_SERVERS: a:1:2;b:1:2;c:1:2",
            "ZOOKEEPER_TICK_TIME: 1500",
            "ZOOKEEPER_INIT_LIMIT: 8",
            "ZOOKEEPER_SYNC_LIMIT: 3",
            "KAFKA_OPTS: -Dzookeeper.cnxTimeout=700",
            "ZOO_SYNC_LIMIT: 9");
    assertThat(values("tickTime initLimit syncLimit cnxTimeout", text)).isEqualTo("1500 8 3 700");
    assertThat(warnings()).contains("has no variable ZOO_SYNC_LIMIT");
    assertThat(refusal(container("zookeeper", OFFICIAL.replace(" server.2", ",server.2"))))
        .contains("server.1 is not of the form");
    assertThat(refusal(container("bitnami/zookeeper:3.9", OFFICIAL)))
        .contains("which this image takes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"zookeeper", "zookeeper:3", "zookeeper:latest", "bitnami/zookeeper:3-debian-10"})
  void aFloatingTagFixesNoVersion(String image) {
    assertThat(values("version", container(image))).isEqualTo("3.9");
    assertThat(warnings()).contains("do not fix the version", "--release");
  }

  @Test
  void readsTheFlagsThatReachTheJvmUnlessTheFileOutranksThem() {
    String flags =
        "-Dzookeeper.cnxTimeout=500 -Dzookeeper.forceSync=no -Dzookeeper.leaderConnectDelayDuringRetryMs=10 -Dzookeeper.tickTime=9";
    String keys = "cnxTimeout forceSync leaderConnectDelayDuringRetryMs tickTime";
    assertThat(values(keys, container("zookeeper:3.9.3", OFFICIAL, "JVMFLAGS: " + flags)))
        .isEqualTo("500 false 10 2000");
    assertThat(warnings()).contains("-Dzookeeper.tickTime is ignored");
    assertThat(values(keys, ZOO, "export SERVER_JVMFLAGS=\"" + flags + "\""))
        .isEqualTo("500 false 10 500");
    assertThat(values(keys, container("zookeeper:3.9.3", OFFICIAL, "JAVA_OPTS: " + flags)))
        .isEqualTo("5000 - - 2000");
    assertThat(warnings()).contains("not given JAVA_OPTS");
    assertThat(
            values(
                "cnxTimeout",
                container("zookeeper:3.9.3", "JVMFLAGS: " + flags, "ZOO_CFG_EXTRA: cnxTimeout=7")))
        .isEqualTo("7");
  }

  @Test
  void aValueMeansWhatZooKeeperTakesItToMean() {
    String rare =
        ZOO
            + "forceSync=false\nsnapshotSizeFactor=-1\ncommitLogCount=20\nobserverMasterPort=2191\nsslQuorum=false";
    assertThat(values("forceSync snapshotSizeFactor commitLogCount", rare))
        .isEqualTo("true -1 500");
    assertThat(warnings())
        .contains("syncs stay on", "observerMasterPort is set, but is not modelled")
        .doesNotContain("sslQuorum");
  }

  @Test
  void readsTheOutputOfConf() {
    String conf =
        "$ echo conf | nc zk1 2181\nclientPort=2181\nserverId=1\n"
            + LIMITS
            + "electionAlg=3\nquorumPort=2888\npeerType=0\n";
    String membership =
        "membership: \n"
            + SERVERS.replace("3888", "3888:participant;0.0.0.0:2181")
            + "version=100000000";
    assertThat(scenario(conf + membership)).isEqualTo(scenario(ZOO));
    assertThat(refusal(conf)).contains("before ZooKeeper 3.5", "--members");
  }

  @Test
  void aMountedFileTakesThePlaceOfTheVariables() {
    String text =
        container("zookeeper:3.5.9", "ZOO_TICK_TIME: 900")
            + "    volumes: ['./conf/zoo.cfg:/conf/zoo.cfg:ro']";
    assertThat(refusal(text)).contains("/conf/zoo.cfg, which is not here");
    assertThat(values("version tickTime", text, ZOO)).isEqualTo("3.5.9 500");
    write("conf/zoo.cfg", ZOO);
    assertThat(values("version tickTime", text)).isEqualTo("3.5.9 500");
    assertThat(warnings()).contains("ignores the variables");
  }
}
