package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Consul, Nomad and Vault. */
class HashiCorpImportTest extends ImportFixture {
  private static final String JSON =
      "{\"node_name\": \"oak\", \"server\": true, \"bootstrap_expect\": 3, \"retry_join\": [\"elm\", \"ash\"], \"performance\": {\"raft_multiplier\": 2}}";
  private static final String VAULT =
      """
      storage "raft" {
        node_id = "v0"
        retry_join {
          leader_api_addr = "https://v1:8200"
        }
        retry_join {
          leader_api_addr = "https://v2:8200"
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        JSON,
        """
        server = true // as are the others
        bind_addr = "{{ GetInterfaceIP \\"eth0\\" }}"
        data_dir = "${DIR}"
        bootstrap_expect = 3
        retry_join = [
          "oak", "elm:8301", "ash",
        ]
        performance
        {
          raft_multiplier = 2
        }
        """,
        "consul agent -server -bootstrap-expect 3 -node=oak -retry-join elm -retry-join=ash -hcl 'performance { raft_multiplier = 2 }'",
        "services:\n  oak:\n    image: hashicorp/consul\n    command: agent\n    environment:\n      CONSUL_LOCAL_CONFIG: '"
            + JSON
            + "'\n  client:\n    image: consul\n    command: agent -retry-join oak"
      })
  void everyWayToConfigureConsulGivesTheSameCluster(String text) {
    sites.addAll(List.of("oak=x", "elm=x", "ash=x"));
    assertThat(values("type raft_multiplier preVote", text)).isEqualTo("consul 2 true");
    assertThat(imported.json().get("name").asText()).isEqualTo("Consul, 3 voters");
  }

  @Test
  void theFilesOfAFolderAddUp() {
    String common =
        "datacenter = \"dc1\"\nnode_name = \"oak\"\nretry_join = [\"provider=aws tag_key=x\"]";
    String server =
        "server = true\nbootstrap_expect = 5\nautopilot {\n  cleanup_dead_servers = true\n}";
    assertThat(name(common, server, "ports {\n  grpc = 8502\n}")).isEqualTo("Consul, 5 voters");
    assertThat(warnings()).contains("autopilot.cleanup_dead_servers is set, but is not modelled");
    assertThat(
            name(
                common,
                server,
                "[Service]\nExecStart=/usr/bin/consul agent -config-dir=/etc/consul.d/"))
        .isEqualTo("Consul, 5 voters");
    assertThat(refusal(common)).contains("Consul client");
    assertThat(refusal(common, "server = true"))
        .contains("by discovery", "consul operator raft list-peers");
    assertThat(refusal(server + "\nraft_multiplier = 1")).contains("performance.raft_multiplier");
  }

  @Test
  void eachProductHasItsOwnDefaultsAndItsOwnReleaseOfPreVote() {
    String nomad = "server {\n  enabled = true\n  bootstrap_expect = 3\n}";
    String keys = "raft_multiplier raft_snapshot_threshold raft_snapshot_interval preVote";
    release = "1.18";
    assertThat(values(keys, "server = true")).isEqualTo("5 16384 30s false");
    assertThat(values(keys, nomad)).isEqualTo("1 8192 120s true");
    assertThat(values(keys, VAULT)).isEqualTo("5 8192 120s true");
    release = "1.8";
    assertThat(values("preVote", nomad)).isEqualTo("false");
    assertThat(
            values(
                "raft_multiplier",
                compose("bitnami/consul:1", "environment: [CONSUL_BOOTSTRAP_EXPECT=3]")))
        .isEqualTo("1");
    release = "1.21";
    assertThat(values("preVote", "server = true\nraft_prevote_disabled = true")).isEqualTo("false");
  }

  @Test
  void vaultsFileMayListOnlyItsPeers() {
    assertThat(name(VAULT)).isEqualTo("Vault, 3 voters");
    assertThat(warnings()).contains("only Raft's election is modelled");
    assertThat(name(VAULT.replace("retry_join {", "retry_join = {").replace("v0", "first")))
        .isEqualTo("Vault, 3 voters");
    assertThat(name(VAULT.replace("v0", "v1"))).isEqualTo("Vault, 2 voters");
    assertThat(
            values(
                "raft_multiplier raft_snapshot_interval",
                "{\"ha_storage\": [{\"raft\": {\"performance_multiplier\": \"1\", \"snapshot_interval\": 60}}]}"))
        .isEqualTo("1 60s");
    assertThat(refusal("storage \"consul\" {\n  path = \"vault/\"\n}"))
        .contains("elects no leader of its own");
  }

  @ParameterizedTest
  @CsvSource({"ID, 8300, Consul", "ID, 4647, Nomad", "'', 8201, Vault"})
  void readsTheListOfPeers(String id, int port, String system) {
    String list =
        "Node %1$s Address State Voter\n---- ------- ----- -----\na %1$s 10.0.0.1:%2$s leader true\nb %1$s 10.0.0.2:%2$s follower false\n"
            .formatted(id, port);
    assertThat(name(list)).isEqualTo(system + ", 1 voter and 1 observer");
    assertThat(warnings()).contains("only the members are given");
  }

  @Test
  void nothingInAFileIsEvaluated() {
    assertThat(refusal("server = true\nbootstrap_expect = max(3, 5)")).contains("placeholder");
    assertThat(refusal("server = true\nbootstrap_expect = ${count}")).contains("placeholder");
  }
}
