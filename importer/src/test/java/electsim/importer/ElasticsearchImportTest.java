package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
    assertThat(refusal(SEEDS)).contains("version 7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SEEDS + "cluster.initial_master_nodes: [a]",
        "discovery:\n  seed_hosts: [a]",
        "cluster.fault_detection.leader_check.timeout: 5s",
        "# Elasticsearch\n#discovery.seed_hosts: [host1]\npath.data: /d"
      })
  void refusesVersionSeven(String text) {
    assertThat(refusal(text)).contains("version 7 or later");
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
}
