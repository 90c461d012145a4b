package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EtcdImportTest extends ImportFixture {
  private static final String CLUSTER = "a=http://h1:2380,b=http://h2:2380,c=http://h3:2380";
  private static final String YAML =
      "name: a\ninitial-cluster: " + CLUSTER + "\nelection-timeout: 2500\npre-vote: false\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        name: 'a'
        data-dir:
        initial-cluster: "LIST"
        election-timeout: 2500 # ms
        pre-vote: False
        peer-transport-security:
          cert-file:
        cipher-suites: [
          X,
          Y
        ]
        """,
        """
        {"name": "a", "initial-cluster": "LIST", "election-timeout": 2500, "pre-vote": false}
        """,
        """
        ETCD_INITIAL_CLUSTER="LIST"
        ETCD_ELECTION_TIMEOUT='2500' # it's slow
        ETCD_PRE_VOTE=false
        """,
        """
        export ETCD_INITIAL_CLUSTER=a=http://h1:2380, b=http://h2:2380, c=http://h3:2380\r
        ETCD_ELECTION_TIMEOUT = 2500\r
        #ETCD_HEARTBEAT_INTERVAL=7\r
        ETCD_PRE_VOTE=0
        """,
        """
        ETCD_INITIAL_CLUSTER=LIST
        DAEMON_ARGS="--election-timeout 2500 --pre-vote=false"
        """,
        """
        [Unit]
        Description=Bob's etcd
        [Service]
        Environment=ETCD_NAME=%H
        Environment="ETCD_ELECTION_TIMEOUT=2500" "ETCD_PRE_VOTE=false"
        ExecStart=/usr/bin/etcd \\
          --data-dir ${DIR} \\
          --initial-cluster LIST
        """,
        """
        ALL=LIST
        EXTRA="--grpc-keepalive-min-time=500ms --auth-token=jwt,ttl=10m"
        etcd --initial-cluster ${ALL} -election-timeout=2500 --pre-vote=false
        """,
        """
        kind: Pod
        spec:
          containers:
          - name: etcd
            image: registry.k8s.io/etcd:3.4.13-0
            command:
            - etcd
            - --initial-cluster=LIST
            - --election-timeout
            - "2500"
          - name: sidecar
            args: [--name, other]
        """,
        """
        kind: StatefulSet
        spec:
          template:
            spec:
              containers:
              - env:
                - {name: ETCD_PRE_VOTE, value: "false"}
                - {name: T, value: "2500"}
                command:
                - sh
                - -c
                - |
                  exec etcd \\
                    --initial-cluster LIST \\
                    --election-timeout $(T)
        """
      })
  void everyWayToConfigureEtcdGivesTheSameScenario(String text) {
    JsonNode scenario = scenario(text.replace("LIST", CLUSTER));
    assertThat(scenario.get("nodes")).hasSize(3);
    assertThat(scenario.at("/algorithms/0"))
        .isEqualTo(
            json(
                "{'type':'etcd', 'heartbeat-interval':100, 'election-timeout':2500, 'pre-vote':false}"));
  }

  @Test
  void preVoteFollowsTheReleaseUnlessItIsSet() {
    String unset = YAML.replace("pre-vote: false", "");
    assertThat(settings(unset).get("pre-vote").asBoolean()).isTrue();
    assertThat(warnings()).contains("--release 3.4");

    release = "v3.4.23";
    assertThat(settings(unset).get("pre-vote").asBoolean()).isFalse();
    assertThat(warnings()).isEmpty();
    assertThat(settings(YAML.replace("false", "true")).get("pre-vote").asBoolean()).isTrue();
  }

  @Test
  void theSnapshotCountAndTheStrictCheckAreCarriedOverOnlyIfSet() {
    JsonNode set = settings(YAML + "snapshot-count: 10000\nstrict-reconfig-check: false");
    assertThat(set.get("snapshot-count").asInt()).isEqualTo(10_000);
    assertThat(set.get("strict-reconfig-check").asBoolean(true)).isFalse();
    assertThat(settings(YAML).has("snapshot-count")).isFalse();
  }

  @Test
  void aRepeatedNameIsOneMember() {
    assertThat(nodes(YAML.replace("c=", "b="))).hasSize(2);
  }

  @Test
  void aDropInAddsToEveryMember() {
    String member = "ETCD_INITIAL_CLUSTER=" + CLUSTER;
    JsonNode settings =
        settings(member, member, "[Service]\nEnvironment=ETCD_ELECTION_TIMEOUT=3000");
    assertThat(settings.get("election-timeout").asInt()).isEqualTo(3000);
  }

  @Test
  void onlyAMemberThatJoinedLaterMayListMore() {
    String first = YAML.replace(CLUSTER, "a=http://h1:2380");
    assertThat(nodes(first)).hasSize(1);
    assertThat(warnings()).contains("lists one member");
    assertThat(refusal(first, YAML)).contains("disagree on initial-cluster");
    assertThat(nodes(first, YAML + "initial-cluster-state: existing")).hasSize(3);
  }

  @Test
  void membersMustAgreeOnTheTimeout() {
    assertThat(refusal(YAML, YAML.replace("election-timeout: 2500", "")))
        .contains("disagree on election-timeout: 2500 in a, but not set in b");
  }

  @Test
  void aConfigurationFileOverridesFlags() {
    String command = "etcd --config-file /etc/etcd.yml --election-timeout 9000";
    assertThat(refusal(command)).contains("give that YAML file");
    assertThat(settings(command, YAML).get("election-timeout").asInt()).isEqualTo(2500);
  }

  @Test
  void discoveredMembersMustBeNamed() {
    String text = "data-dir: /d\ndiscovery-srv: example.com";
    assertThat(refusal(text)).contains("discovery", "--members");
    members.addAll(List.of("h1", "h2", "h3"));
    assertThat(nodes(text)).hasSize(3);
  }

  @Test
  void namesWhatIsWrong() {
    assertThat(refusal(YAML.replace("2500", "{{ etcd_timeout | int }}")))
        .contains("election-timeout holds an unfilled placeholder", "etcd_timeout");
    assertThat(refusal("etcd --initial-cluster=a=http://<host-ip>:2380")).contains("<host-ip>");
    assertThat(refusal(YAML.replace("2500", "400"))).contains("election-timeout");
    assertThat(refusal(YAML.replace("election-", "election_"))).contains("is not how");
    assertThat(refusal("etcd:\n  extraArgs:\n    election-timeout: 5000"))
        .contains("under another key");
    assertThat(refusal(YAML.replace("a=", ""))).contains("NAME=http://HOST");
    assertThat(refusal("x: &t 2500\n" + YAML.replace("2500", "*t"))).contains("line 4", "alias");
  }
}
