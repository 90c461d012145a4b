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
        $ cat /etc/etcd/etcd.conf
        [Member]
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
    assertThat(refusal(command)).contains("/etc/etcd.yml, which is not here");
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
  }

  private static final String LIST =
      """
      8e9e05c52164694d, started, cp2, https://192.0.2.21:2380, https://192.0.2.21:2379, false
      91bc3c398fb3c146, started, cp3, https://192.0.2.31:2380, https://192.0.2.31:2379, false
      fd422379fda50e48, started, cp4, https://192.0.2.12:2380, https://192.0.2.12:2379, false
      """;

  @Test
  void refusesWhatEtcdWould() {
    assertThat(refusal("etcd --name a --pre-vote false")).contains("--pre-vote=false");
    assertThat(refusal("ETCD_NAME=a\nETCD_PRE_VOTE=no")).contains("not true or false");
    assertThat(refusal(compose("etcd", "command: [etcd, --election-timeout 2500]")))
        .contains("one argument");

    String twice = "ETCD_ELECTION_TIMEOUT=2000 etcd --election-timeout=3000";
    assertThat(refusal(twice)).contains("both ETCD_ELECTION_TIMEOUT and --election-timeout");
    assertThat(values("election-timeout", "ETCD_NAME=a\netcd --name $ETCD_NAME")).isEqualTo("1000");
    release = "3.3";
    assertThat(values("election-timeout", twice)).isEqualTo("3000");
  }

  @Test
  void aUnitTakesItsEnvironmentFile() {
    String unit =
        "[Unit]\nDescription=store\n[Service]\nEnvironmentFile=-/etc/etcd/etcd.conf\nExecStart=/usr/bin/etcd";
    String variables = "ETCD_NAME=a\nETCD_INITIAL_CLUSTER=\"" + CLUSTER + "\"\nT=4000";
    assertThat(scenario(unit, variables)).isEqualTo(scenario(variables));
    assertThat(values("election-timeout", variables, unit + " --election-timeout=${T}"))
        .isEqualTo("4000");
    assertThat(refusal(unit)).contains("etcd.conf, which is not here");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\n    - {name: heartbeat-interval, value: '250'}\n    - {name: election-timeout, value: '2500'}",
        " {heartbeat-interval: '250', election-timeout: '2500'}"
      })
  void kubeadmGivesTheTimeoutsAndTheListTheMembers(String arguments) {
    String kubeadm =
        "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.21.3\netcd:\n  local:\n    extraArgs:"
            + arguments
            + "\n";
    assertThat(
            values(
                "heartbeat-interval election-timeout pre-vote",
                "kind: InitConfiguration\n---\n" + kubeadm,
                LIST))
        .isEqualTo("250 2500 false");
    assertThat(
            name("kind: ConfigMap\ndata:\n  ClusterConfiguration: |\n" + kubeadm.indent(4), LIST))
        .isEqualTo("etcd 3.4, 3 voters");
    assertThat(refusal(kubeadm.replace("local:", "locale:"), LIST)).contains("under another key");
    assertThat(refusal(kubeadm)).contains("lists no members", "etcdctl member list");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1a, started, a, http://h1:2380, http://h1:2379, false\n2b, unstarted, , http://h2:2380, , true",
        """
        +----+-----------+------+----------------+----------------+------------+
        | ID |  STATUS   | NAME |   PEER ADDRS   |  CLIENT ADDRS  | IS LEARNER |
        +----+-----------+------+----------------+----------------+------------+
        | 2b | unstarted |      | http://h2:2380 |                |       true |
        | 1a |   started |    a | http://h1:2380 | http://h1:2379 |      false |
        +----+-----------+------+----------------+----------------+------------+
        """,
        "{\"members\":[{\"name\":\"a\",\"peerURLs\":[\"http://h1:2380\"]},{\"peerURLs\":[\"http://h2:2380\"],\"isLearner\":true}]}"
      })
  void theListOfMembersKnowsLearners(String list) {
    assertThat(nodes(YAML, list)).isEqualTo(json("[{'id':1}, {'id':2, 'role':'observer'}]"));
  }

  @Test
  void theListSettlesFilesThatDifferBecauseAMemberWasReplaced() {
    String replaced =
        YAML.replace("c=http://h3", "d=http://h4") + "initial-cluster-state: existing";
    assertThat(refusal(YAML, replaced)).contains("etcdctl member list");
    assertThat(nodes(replaced)).hasSize(3);
    assertThat(warnings()).contains("only the 3 members that had joined by then");
    assertThat(refusal(YAML, LIST.replace("91bc", "~"))).contains("a row is cut or changed");
    assertThat(nodes(YAML, replaced, LIST)).hasSize(3);
    assertThat(warnings()).isEmpty();
  }

  @Test
  void aVariableOfKubernetesMayHideAHostButNotAMember() {
    String manifest =
        """
        kind: StatefulSet
        metadata: {name: e}
        spec:
          replicas: 2
          template:
            spec:
              containers:
              - image: etcd:v3.6.1
                env:
                - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
                - {name: ZONE, valueFrom: {secretKeyRef: {name: s, key: k}}}
                args: [--name=$(POD), "--initial-cluster=e-0=http://e-0.$(ZONE):2380,e-1=http://e-1.$(ZONE):2380"]
        """;
    assertThat(name(manifest)).isEqualTo("etcd 3.6.1, 2 voters");
    assertThat(imported.json().at("/algorithms/0/snapshot-count").asInt()).isEqualTo(10_000);
    assertThat(warnings()).isEmpty();
    assertThat(refusal(manifest.replace("e-1=http://e-1.$(ZONE):2380", "$(ZONE)")))
        .contains("placeholder, $(ZONE)");
    assertThat(refusal(manifest.replace("--initial-cluster=", "--log-outputs=")))
        .contains("set in no file");
  }
}
