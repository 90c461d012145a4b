package electsim.experiments.tune;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Algorithm;
import electsim.core.api.Tuning;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** Every candidate of every algorithm is one that its real system would accept. */
class DeclarationsTest {
  @Test
  void everyAlgorithmCanBeConfiguredWithEachOfItsCandidates() {
    for (Algorithm algorithm : ServiceLoader.load(Algorithm.class)) {
      Problem problem = problem('"' + algorithm.type() + '"');
      List<Tuning.Dial> dials = problem.tuning().dials();
      for (boolean low : new boolean[] {true, false}) {
        List<Candidate> candidates =
            problem.candidates(
                dials.stream().map(d -> d.values().get(low ? 0 : d.values().size() - 1)).toList());
        assertThat(candidates).hasSizeGreaterThanOrEqualTo(10);
        for (Candidate each : candidates) {
          long heartbeatNanos =
              each.protocol(problem.subject(), problem.subject().setup()).heartbeatNanos();
          assertThat(heartbeatNanos).as(algorithm.type()).isLessThan(each.timeoutNanos());
        }
      }
    }
  }

  @Test
  void noAlgorithmIsSearchedBelowTheRoundTripOrWhereItWarns() {
    for (Algorithm algorithm : ServiceLoader.load(Algorithm.class)) {
      String far = "\"network\": {\"latency\": \"150ms\"},";
      Problem problem =
          Problem.all(Tunings.scenario('"' + algorithm.type() + '"', Tunings.CRASH, far)).get(0);
      List<Candidate> searched = problem.advisable(problem.usualDials(), 0);
      List<String> unavoidable = problem.protocol(searched.get(searched.size() - 1)).warnings();

      assertThat(searched)
          .hasSizeGreaterThan(5)
          .allMatch(each -> each.timeoutNanos() > 300_000_000);
      assertThat(problem.protocol(searched.get(0)).warnings()).isEqualTo(unavoidable);
    }
  }

  @Test
  void etcdGetsWholeTicks() {
    assertThat(lines("\"etcd\"", 730, 10))
        .containsExactly("heartbeat-interval: 73", "election-timeout: 730");
    assertThat(lines("\"etcd\"", 70, 25))
        .containsExactly("heartbeat-interval: 10", "election-timeout: 70");
  }

  @Test
  void aShorterTickLeavesZooKeepersOtherLimitsAsLongAsTheyWere() {
    String zookeeper =
        "{\"type\": \"zookeeper\", \"maxSessionTimeout\": 60000, \"connectToLearnerMasterLimit\": 3}";

    assertThat(lines(zookeeper, 1500, 5))
        .containsExactly(
            "tickTime=300",
            "syncLimit=5",
            "initLimit=67",
            "connectToLearnerMasterLimit=20",
            "minSessionTimeout=4000",
            "maxSessionTimeout=60000");
  }

  @Test
  void zenSharesTheTimeoutAmongItsRetries() {
    assertThat(lines("\"zen\"", 4500, 10))
        .containsExactly(
            "discovery.zen.fd.ping_interval: 450ms",
            "discovery.zen.fd.ping_timeout: 1500ms",
            "discovery.zen.fd.ping_retries: 3");
  }

  @Test
  void openSearchCountsTheIntervalsBetweenItsChecks() {
    assertThat(lines("\"opensearch\"", 32_000, 32))
        .containsExactly(
            "cluster.fault_detection.leader_check.interval: 1000ms",
            "cluster.fault_detection.leader_check.timeout: 10000ms",
            "cluster.fault_detection.leader_check.retry_count: 3");
  }

  private static List<String> lines(String algorithm, long timeoutMs, int dial) {
    Problem problem = problem(algorithm);
    var present = problem.subject().settings();
    Tuning tuning = problem.tuning();
    return tuning.lines(
        present.with(tuning.settings(present, timeoutMs * 1_000_000, List.of(dial))));
  }

  private static Problem problem(String algorithm) {
    return Problem.all(Tunings.scenario(algorithm, Tunings.CRASH, "")).get(0);
  }
}
