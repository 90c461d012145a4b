package electsim.scenarios;

import static electsim.scenarios.Examples.CRASH;
import static electsim.scenarios.Examples.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.run.Runner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A limit either leaves room for an answer, or refuses at once. */
class LimitsTest {
  @ParameterizedTest
  @ValueSource(strings = {"duration=null", "duration=1s"})
  void anOutageGetsTheTimeThatItsAlgorithmNeedsToNoticeIt(String ending) {
    Draft slow =
        draft(
            "'nodes': 3, 'trials': 20, 'algorithms': [{'type': 'zen', 'minimum_master_nodes': 2,"
                + " 'fd.ping_interval': '10s', 'fd.ping_timeout': '100s', 'fd.ping_retries': 4}], "
                + CRASH);
    Statistic serving = new Runner(1).run(slow.set(ending).check()).results().get(0).servingMs();

    assertThat(serving.min()).isGreaterThan(404_000);
    assertThat(serving.max()).isLessThan(415_100);
  }

  @Test
  @Tag("long")
  void aFaultIsReachedAfterMoreThanFiveMillionWrites() {
    Scenario busy =
        draft(
                "'nodes': 1, 'algorithms': ['raft'], 'trials': 1, 'duration': '5.2s',"
                    + " 'host': {'processing': '0ms', 'fsync': '0ms'}, 'network': {'latency': '1us'},"
                    + " 'workload': {'writesPerSecond': 1000000, 'retries': 0},"
                    + " 'faults': [{'type': 'kill', 'target': 1, 'at': '5.1s', 'for': '1ms'}]")
            .check();
    Result result = new Runner(1).run(busy).results().get(0);

    assertThat(result.capped()).isZero();
    assertThat(result.workload().writesPerSecond().min() * 5.2).isGreaterThan(5_000_000);
    assertThat(result.outages()).isEqualTo(1);
  }

  @Test
  void moreNodesThanAnAlgorithmCanAnswerForAreRefused() {
    Draft both = draft("'nodes': 1000, 'algorithms': ['raft', 'zookeeper'], " + CRASH);

    assertThat(both.check().cases()).hasSize(2);
    assertThatThrownBy(() -> both.set("nodes=1001").check())
        .hasMessageContaining("algorithms.1 takes at most 1000 nodes, and there are 1001");
  }
}
