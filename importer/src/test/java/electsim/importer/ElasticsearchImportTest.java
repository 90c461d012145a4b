package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Scenario;
import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElasticsearchImportTest extends ImportFixture {
  private static final String SEEDS = "discovery.zen.ping.unicast.hosts: [es1, es2, 'es3:9300']\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        SEEDS
            + "discovery.zen.minimum_master_nodes: 2\ndiscovery.zen.ping_timeout: 5s\n"
            + "discovery.zen.fd.ping_timeout: 1m\npath.data: ${DATA}",
        "discovery:\n  zen:\n    minimum_master_nodes: '2'\n    ping:\n      timeout: 5000ms\n"
            + "      unicast.hosts: es1, es2,es3\ndiscovery:\n  zen.fd:\n    ping_timeout: 60S"
      })
  void flatAndNestedFilesAgreeAndKeepTheTwoTimeoutsApart(String text) {
    JsonNode scenario = scenario(text);
    assertThat(scenario.get("nodes")).hasSize(3);
    assertThat(scenario.at("/algorithms/0"))
        .isEqualTo(
            json(
                """
                {'type':'zen', 'version':'2.4', 'minimum_master_nodes':2, 'ping_timeout':'5s',
                 'fd.ping_interval':'1s', 'fd.ping_timeout':'60s', 'fd.ping_retries':3}"""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "discovery.zen.minimum_master_nodes: -1"})
  void withoutAMinimumOneNodeIsEnough(String line) {
    assertThat(settings(SEEDS + line).get("minimum_master_nodes").asInt()).isEqualTo(1);
    assertThat(warnings()).contains("two masters");
  }

  @Test
  void dataOnlyNodesDoNotVoteEvenIfTheyAreSeeds() {
    JsonNode nodes =
        nodes(
            SEEDS + "node.name: es2\nnode.master: false",
            SEEDS + "node.name: data\nnode.master: false",
            SEEDS + "network.host: es1.example.com");
    assertThat(nodes)
        .isEqualTo(
            json("[{'id':1}, {'id':2, 'role':'observer'}, {'id':3}, {'id':4, 'role':'observer'}]"));
  }

  @Test
  void aNodeThatListsOnlyItsPeersCountsToo() {
    String peers = "discovery.zen.ping.unicast.hosts: [10.0.0.2, 10.0.0.3]\n";
    assertThat(nodes(peers + "network.host: 10.0.0.1")).hasSize(3);
    assertThat(nodes(peers + "network.host: 0.0.0.0")).hasSize(2);
    assertThat(warnings()).contains("taken to be one of the seed hosts");
  }

  @Test
  void aServiceNameIsNoListOfMasters() {
    String text = "discovery.zen.ping.unicast.hosts: es\ndiscovery.zen.minimum_master_nodes: 2";
    assertThat(refusal(text)).contains("only 1 master-eligible", "--members");
    members.addAll(List.of("es-0", "es-1", "es-2"));
    assertThat(nodes(text)).hasSize(3);
  }

  @Test
  void theVersionComesFromKeysOrTheOption() {
    assertThat(settings(SEEDS + "node.ingest: false").get("version").asText()).isEqualTo("6.8");
    assertThat(warnings()).contains("from 7 on");
    release = "5.6.16";
    assertThat(settings(SEEDS).get("version").asText()).isEqualTo("5.6.16");
    release = "6";
    assertThat(settings(SEEDS).get("version").asText()).isEqualTo("6.x");
    release = "7.17";
    assertThat(values("type version", SEEDS)).isEqualTo("elasticsearch 7.17");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SEEDS + "cluster.initial_master_nodes: [a]",
        "discovery:\n  seed_hosts: [a]",
        "cluster.name: a\nxpack.security.enabled: true",
        "cluster.fault_detection.leader_check.timeout: 5s",
        "# Elasticsearch\n#discovery.seed_hosts: [host1]\npath.data: /d"
      })
  void versionSevenIsKnownByItsKeys(String text) {
    assertThat(values("type", text)).isEqualTo("elasticsearch");
    assertThat(warnings()).contains("do not fix the version");
  }

  @Test
  void namesWhatIsWrong() {
    assertThat(refusal("discovery.zen.ping.unicast.hosts: [${HOSTS}]"))
        .contains("placeholder", "HOSTS");
    assertThat(refusal(SEEDS + "discovery.zen.fd.ping_timeout: 30")).contains("with a unit");
    assertThat(refusal(SEEDS + "discovery.zen.fd.ping.timeout: 9s")).contains("is not how");
    assertThat(refusal("cluster.name:logs")).contains("a space follows each colon");
    assertThat(refusal("cluster.name: x", "cluster.name: y")).contains("disagree on cluster.name");
  }

  private static final String THREE =
      "discovery.seed_hosts: [m1, m2, m3]\ncluster.initial_master_nodes: [m1, m2, m3]\n";

  @Test
  void slowDetectionIsWaitedFor() {
    String zen = "discovery.zen.";
    scenario(
        SEEDS
            + zen
            + "minimum_master_nodes: 2\n"
            + zen
            + "fd: {ping_interval: 10s, ping_timeout: 100s, ping_retries: 4}");

    var silent =
        new Runner(1).run(Scenario.parse(imported.scenario()).with("trials", 3)).results().get(1);

    assertThat(silent.unfinished()).isZero();
    assertThat(silent.servingMs().p50()).isBetween(403_000.0, 415_000.0);
  }

  @Test
  void openSearchIsKnownByItsKeysItsImageOrTheOption() {
    assertThat(
            name(
                THREE.replace("master", "cluster_manager")
                    + "node.name: m1\nnode.roles: [cluster_manager]"))
        .isEqualTo("OpenSearch, 3 voters");
    assertThat(warnings()).isEmpty();
    assertThat(
            name(
                compose(
                    "opensearchproject/opensearch:2.19.1",
                    "environment: [node.name=m1, 'cluster.initial_master_nodes=m1,m2,m3']")))
        .isEqualTo("OpenSearch 2.19.1, 3 voters");
    system = "opensearch";
    assertThat(values("type", THREE)).isEqualTo("opensearch");
  }

  @Test
  void readsTheTimeoutsOfVersionSevenAndNamesThoseWithoutEffect() {
    String text =
        THREE
            + "cluster:\n  fault_detection.leader_check: {timeout: 3s, retry_count: 2}\n  election.strategy: x\ndiscovery.probe.connect_timeout: 1m\ndiscovery.zen.fd.ping_timeout: 1s";
    assertThat(
            values(
                "version fault_detection.leader_check.timeout fault_detection.leader_check.retry_count discovery.probe.connect_timeout",
                text))
        .isEqualTo("7.x 3s 2 60s");
    assertThat(warnings())
        .contains(
            "cluster.election.strategy is set, but is not modelled",
            "fd.ping_timeout has no effect");
  }

  @Test
  void rolesDecideWhoVotes() {
    JsonNode nodes =
        nodes(
            THREE + "node.name: m3\nnode.roles: [master, voting_only]",
            THREE + "node.name: m4",
            THREE + "node.name: data\nnode.roles: [data_hot]",
            THREE + "node.name: front\nnode.roles: []");
    assertThat(nodes)
        .isEqualTo(
            json(
                "[{'id':1}, {'id':2}, {'id':3, 'settings':{'node.voting_only':true}}, {'id':4}, {'id':5, 'role':'observer'}, {'id':6, 'role':'observer'}]"));
  }

  @Test
  void variablesAndFlagsOutrankAMountedFileAndFillItIn() {
    write(
        "es.yml",
        THREE
            + "cluster.publish.timeout: ${WAIT}\ncluster.election.duration: 1s\ncluster.election.max_timeout: 1s");
    String text =
        compose(
            "docker.elastic.co/elasticsearch/elasticsearch:8.15.0",
            """
            hostname: m1
            volumes: [./es.yml:/usr/share/elasticsearch/config/elasticsearch.yml]
            environment: {WAIT: 9s, ES_SETTING_CLUSTER_ELECTION_MAX__TIMEOUT: 7s}
            command: elasticsearch -Ecluster.election.duration=2s
            """);
    assertThat(values("version publish.timeout election.max_timeout election.duration", text))
        .isEqualTo("8.15.0 9s 7s 2s");
  }

  @Test
  void readsTheListOfNodes() {
    String list = "ip node.role master name\n10.0.0.1 dim * a\n10.0.0.2 mv - b\n10.0.0.3 dr - c\n";
    assertThat(nodes(THREE, list))
        .isEqualTo(
            json(
                "[{'id':1}, {'id':2, 'settings':{'node.voting_only':true}}, {'id':3, 'role':'observer'}]"));
  }
}
