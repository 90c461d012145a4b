package electsim.importer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KRaftImportTest extends ImportFixture {
  private static final String VOTERS = "1@kc1:9093,2@kc2:9093,3@kc3:9093";
  private static final String CONTROLLER =
      "process.roles=controller\nnode.id=1\ncontroller.quorum.voters="
          + VOTERS
          + "\ncontroller.quorum.fetch.timeout.ms=3000\n";

  @Test
  void readsAControllersProperties() {
    assertThat(name(CONTROLLER)).isEqualTo("Kafka, 3 voters");
    assertThat(imported.json().at("/algorithms/0"))
        .isEqualTo(
            json(
                "{'type':'kraft', 'version':'4.x', 'fetch.timeout.ms':3000, 'election.timeout.ms':1000}"));
    assertThat(warnings()).contains("version 3 has no pre-vote");
  }

  @Test
  void theQuorumsKeysAreNotThoseOfTheBroker() {
    String more =
        "request.timeout.ms=30000\ncontroller.quorum.retry.backoff.ms=50\nmetadata.max.idle.interval.ms=0\ncontroller.quorum.novelty=1";
    assertThat(
            values(
                "request.timeout.ms retry.backoff.ms metadata.max.idle.interval.ms",
                CONTROLLER + more))
        .isEqualTo("- 50 0");
    assertThat(warnings()).contains("controller.quorum.novelty is set, but is not modelled");
  }

  @ParameterizedTest
  @CsvSource({
    "apache/kafka:3.7.1, KAFKA_, 3.7.1",
    "confluentinc/cp-kafka:7.6.0, KAFKA_, 3.6",
    "confluentinc/cp-server:8.0.0, KAFKA_, 4.0",
    "bitnami/kafka:3.9, KAFKA_CFG_, 3.9"
  })
  void eachImageHasItsOwnPrefixAndVersion(String image, String prefix, String version) {
    String other = prefix.equals("KAFKA_") ? "KAFKA_CFG_" : "KAFKA_";
    String variables =
        """
        environment:
          %1$sPROCESS_ROLES: broker,controller
          %1$sCONTROLLER_QUORUM_VOTERS: %3$s
          %1$sCONTROLLER_QUORUM_FETCH_TIMEOUT_MS: 3000
          %2$sCONTROLLER_QUORUM_ELECTION_TIMEOUT_MS: 9000
        """
            .formatted(prefix, other, VOTERS);
    assertThat(values("version fetch.timeout.ms election.timeout.ms", compose(image, variables)))
        .isEqualTo(version + " 3000 1000");
    assertThat(warnings()).contains(other + "CONTROLLER_QUORUM_ELECTION_TIMEOUT_MS is ignored");
  }

  @Test
  void brokersObserveAndHaveNoSayInTheTimeouts() {
    String broker = "process.roles=broker\nnode.id=101\ncontroller.quorum.voters=" + VOTERS;
    assertThat(nodes(broker, CONTROLLER).get(3)).isEqualTo(json("{'id':101, 'role':'observer'}"));
    assertThat(refusal(broker.replace("=broker", "=controller")))
        .contains("not in controller.quorum.voters");
    assertThat(refusal(CONTROLLER, broker.replace("3@", "4@")))
        .contains("disagree on controller.quorum.voters");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ClusterId: x\nLeaderId: 1\nCurrentVoters:   [1,5]\nCurrentObservers:   [7]",
        "CurrentVoters: [{\"id\": 1, \"directoryId\": null, \"endpoints\": [\"C://a:9093\"]}, {\"id\": 5}]\nCurrentObservers: [{\"id\": 7}]",
        "NodeId\tLag\tLastFetchTimestamp\tStatus\n1\t0\t3 ms ago\tLeader\n5\t0\t9 ms ago\tFollower\n7\t0\t9 ms ago\tObserver"
      })
  void aDynamicQuorumIsAGuessUntilItIsListed(String list) {
    String dynamic =
        "process.roles=controller\nnode.id=1\nlisteners=CONTROLLER://a:9093\ncontroller.quorum.bootstrap.servers=a:9093,b:9093,c:9093";
    assertThat(nodes(dynamic)).hasSize(3);
    assertThat(warnings()).contains("dynamic", "kafka-metadata-quorum.sh");
    assertThat(nodes(dynamic, list))
        .isEqualTo(json("[{'id':1}, {'id':5}, {'id':7, 'role':'observer'}]"));
  }

  @Test
  void aBrokerThatReliesOnZooKeeperPointsToIt() {
    String broker = "broker.id=0\nzookeeper.connect=zk1:2181\nlog.dirs=/d";
    assertThat(refusal(broker)).startsWith("a: is a Kafka broker that relies on ZooKeeper");
    assertThat(name(broker, ZOO)).isEqualTo("ZooKeeper, 3 voters");
  }
}
