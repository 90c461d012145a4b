package electsim.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is the same for every system: Compose, Kubernetes, commands, scripts and templates. */
class WrappingsImportTest extends ImportFixture {
  private static final String CLUSTER = "a=http://a:2380,b=http://b:2380,c=http://c:2380";

  private static String statefulSet(int replicas, String container) {
    return """
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: grove}
        spec:
          replicas: %s
          template:
            spec:
              volumes: [{name: conf, configMap: {name: settings}}]
              containers:
              - name: server
        %s"""
        .formatted(replicas, container.indent(8));
  }

  @Test
  void anchorsAndMergesAreResolved() {
    String text =
        """
        services:
          a: &member
            image: quay.io/coreos/etcd:v3.5.12
            environment: {ETCD_INITIAL_CLUSTER: "LIST", ETCD_ELECTION_TIMEOUT: 2500}
            command: etcd --name a
          b:
            <<: *member
            command: etcd --name b
        """;
    assertThat(values("election-timeout", text.replace("LIST", CLUSTER))).isEqualTo("2500");
    assertThat(imported.json().get("name").asText()).isEqualTo("etcd 3.5.12, 3 voters");
  }

  @Test
  void aliasesThatMultiplyAreRefused() {
    String levels =
        IntStream.range(1, 30)
            .mapToObj(n -> "a%s: &a%1$s [*a%2$s, *a%2$s]\n".formatted(n, n - 1))
            .collect(joining());
    assertThat(refusal("a0: &a0 [x]\n" + levels)).contains("beyond the limit");
    assertThat(refusal("a: &a [*a]")).contains("beyond the limit");
  }

  @Test
  void composeTakesVariablesFromTheFilesBesideIt() {
    String text =
        compose("etcd:${TAG}", "env_file: etcd.env\ncommand: etcd --election-timeout ${T:-3000}");
    write("etcd.env", "ETCD_INITIAL_CLUSTER=" + CLUSTER);
    assertThat(values("election-timeout", text)).isEqualTo("3000");
    assertThat(warnings()).contains("whose default is taken");
    write(".env", "TAG=v3.4.1\nT=4000");
    assertThat(values("election-timeout pre-vote", text)).isEqualTo("4000 false");
    assertThat(warnings()).isEmpty();
  }

  @Test
  void aConfigMapGivesFilesAndVariablesFromAnyManifest() {
    String file =
        "kind: ConfigMap\nmetadata: {name: settings}\ndata:\n  zoo.cfg: |\n" + ZOO.indent(4);
    String service = "apiVersion: v1\nkind: Service\nmetadata: {name: grove}";
    for (String mount : List.of("mountPath: /conf", "mountPath: /conf/zoo.cfg, subPath: zoo.cfg")) {
      String pods =
          statefulSet(3, "image: zookeeper:3.6.4\nvolumeMounts: [{name: conf, " + mount + "}]");
      assertThat(values("version tickTime", service, pods, file)).isEqualTo("3.6.4 500");
      assertThat(refusal(pods)).contains("which is not here");
    }
    String variables =
        "kind: ConfigMap\nmetadata: {name: settings}\ndata: {ETCD_INITIAL_CLUSTER: '"
            + CLUSTER
            + "'}\n---\n";
    assertThat(
            nodes(
                variables
                    + statefulSet(3, "image: etcd\nenvFrom: [{configMapRef: {name: settings}}]")))
        .hasSize(3);
  }

  @Test
  void replicasAreNotTakenForOneServer() {
    assertThat(refusal(statefulSet(3, "image: zookeeper:3.9")))
        .contains("3 servers are started", "echo conf");
    String masters =
        "image: elasticsearch:7.17.0\nenv: [{name: discovery.seed_hosts, value: headless}]";
    assertThat(name(statefulSet(3, masters))).isEqualTo("Elasticsearch 7.17.0, 3 voters");
  }

  @Test
  void readsDockerRun() {
    String text =
        "sudo docker run -d --name zk -p 2181:2181 \\\n -e ZOO_TICK_TIME=700 --env=ZOO_SERVERS='server.1=a:1:2 server.2=b:1:2' zookeeper:3.5";
    assertThat(values("version tickTime", text)).isEqualTo("3.5 700");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command: [sh, -c, 'start-zookeeper --servers=5 --tick_time=1500']",
        "command: [bash, -c, \"{\\necho tickTime=1500\\n} > /conf/zoo.cfg\\nfor n in 1 2; do echo $n; done\"]",
        "command: [bash, -c, 'echo tickTime=1500 > /conf/zoo.cfg && zkServer.sh start-foreground']",
        "command: [/scripts/setup.sh]\nenv: [{name: ZOO_SERVERS, value: 'server.1=a:1:2'}]"
      })
  void aContainersScriptIsNotInterpreted(String command) {
    assertThat(
            refusal(
                statefulSet(
                    3, "image: registry.example/kubernetes-zookeeper:1.0-3.4.10\n" + command)))
        .startsWith("a (grove): runs a script")
        .contains("ZooKeeper", "echo conf | nc HOST 2181");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `#!/bin/sh~if true; then T=1; fi~etcd --election-timeout $T` | a script     | etcdctl member list
          cat > etcd.service <<EOF~[Service]~ExecStart=etcd~EOF        | a script     | etcdctl member list
          echo 'discovery.seed_hosts: [a, b]' >> es.yml               | a script     | _cat/nodes
          tickTime=2000~{% for h in hosts %}~server.1=a:1:2            | a template   | echo conf
          kind: Pod~{{- if .Values.consul }}                           | a template   | consul operator raft list-peers
          replicaCount: 3~tickTime: 2000                               | a Helm chart | echo conf
          apiVersion: kafka.strimzi.io/v1beta2~kind: Kafka             | YAML         | kafka-metadata-quorum.sh
          {"bootstrap_expect": 3                                       | JSON         | consul operator raft list-peers
          """)
  void aRefusalNamesTheFileWhatItSeemsAndTheWayOn(String text, String seems, String wayOn) {
    assertThat(refusal(text.replace('~', '\n'))).startsWith("a: ").contains(seems, wayOn);
  }

  @Test
  void aToolInTheServersImageIsLeftOutAndNamed() {
    String text =
        compose("etcd:v3.5.0", "command: etcd --initial-cluster " + CLUSTER)
            + "  init:\n    image: etcd:v3.5.0\n    command: etcdctl put a b\n  app:\n    image: shop\n    environment: [ETCD_NAME=x]";
    assertThat(nodes(text)).hasSize(3);
    assertThat(warnings())
        .contains(
            "(service init): runs a script or a tool", "(service app): has a server's variables");
  }
}
