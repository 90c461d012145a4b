package electsim.scenarios;

import static electsim.scenarios.Examples.draft;
import static electsim.scenarios.Examples.raftCrash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.WorkloadResult;
import electsim.scenarios.results.WorkloadResult.Moment;
import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                          | workload.writesPerSecond must be above 0 unless
          'writesPerSecond': -1                       | workload.writesPerSecond must be from 0 to
          'writesPerSecond': 1, 'clients': 4          | workload.writesPerSecond is for an open loop
          'writesPerSecond': 1, 'readShare': 0.5      | workload.readShare needs clients
          'writesPerSecond': 1, 'servers': [9]        | workload.servers names node 9
          'writesPerSecond': 1, 'site': 'east'        | workload.site needs round trips
          'writesPerSecond': 1, 'size': '2GB'         | workload.size must be at most
          'clients': 20000                            | workload.clients is above maxOutstanding
          'sessions': {'timeout': 4000}               | workload.sessions.timeout needs a unit
          """)
  void badInputNamesItsKey(String keys, String message) {
    assertThatThrownBy(() -> raftCrash("'workload': {" + keys + "}").check())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aClosedLoopNeedsSomethingToTakeTime() {
    Draft onlyDisks =
        raftCrash(
            "'network': {'latency': '0ms'}, 'host': {'processing': '0ms'}, 'workload': {'clients': 1}");

    assertThat(onlyDisks.check().cases()).hasSize(1);
    for (String instant : List.of("host.fsync=0ms", "workload.readShare=1")) {
      assertThatThrownBy(() -> onlyDisks.set(instant).check())
          .hasMessageContaining("workload.clients would make endless requests in one instant");
    }
  }

  @Test
  void figuresThatDoNotApplyAreNull() {
    Result reads = run("'workload': {'readsPerSecond': 10, 'sessions': {'timeout': '4s'}}");

    assertThat(reads.violations().lostWrites()).isNull();
    assertThat(reads.workload().sessionsExpired()).isNull();
    assertThat(run("'workload': {'writesPerSecond': 10}").violations().lostWrites()).isZero();
  }

  @Test
  void failuresMakeTheTailUnknownInsteadOfShort() {
    WorkloadResult seen =
        run("'workload': {'writesPerSecond': 200, 'retries': 0}, 'duration': '4s'").workload();

    assertThat(seen.latencyMs().count()).isEqualTo(5 * 800);
    assertThat(seen.latencyMs().unfinished())
        .isEqualTo(Math.round(5 * seen.failedRequests().mean()));
    assertThat(seen.latencyMs().p50()).isLessThan(10);
    assertThat(seen.latencyMs().p99()).isNull();
    assertThat(seen.latencyMs().mean()).isNull();
    assertThat(seen.timeline().get(0).meanLatencyMs()).isNull();
    assertThat(
            seen.timeline().stream().mapToDouble(Moment::writesPerSecond).average().orElseThrow())
        .isCloseTo(seen.writesPerSecond().mean(), withinPercentage(0.001));
  }

  @Test
  void resultsAreTheSameAtAnyThreadCount() {
    Scenario scenario =
        draft(
                "'nodes': 3, 'algorithms': ['zookeeper'], 'trials': 40, 'duration': '2s',"
                    + " 'faults': [{'type': 'kill', 'target': 'leader'}], 'workload': {'clients': 3,"
                    + " 'thinkTime': '50ms', 'readShare': 0.5, 'sessions': {'timeout': '4s'}}")
            .check();

    assertThat(Json.tree(new Runner(3).run(scenario)))
        .isEqualTo(Json.tree(new Runner(1).run(scenario)));
  }

  private static Result run(String keys) {
    return new Runner(1).run(raftCrash("'trials': 5, " + keys).check()).results().get(0);
  }
}
