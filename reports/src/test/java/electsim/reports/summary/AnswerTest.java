package electsim.reports.summary;

import static electsim.reports.summary.Runs.CRASH;
import static electsim.reports.summary.Runs.report;
import static electsim.reports.summary.Runs.run;
import static electsim.reports.summary.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A run's first table and sentences speak to what its scenario is about. */
class AnswerTest {
  @Test
  void aSlowLeaderIsToldAsItsClientsSeeIt() {
    Summary summary =
        run(
            """
            'nodes': 3, 'algorithms': ['etcd', 'consul'], 'duration': '70s', 'trials': 6,
            'deadline': '500ms', 'workload': {'writesPerSecond': 5},
            'faults': [{'type': 'slow-disk', 'target': 'leader', 'fsync': '5s', 'at': '5s', 'for': '60s'}]""");
    Result etcd = summary.result("etcd");

    assertThat(etcd.headline().p50()).isBetween(1000.0, 2200.0);
    assertThat(summary.result("consul").headline().p50()).isGreaterThan(1000.0);
    assertThat(summary.results()).allMatch(result -> result.deadline().clients().share() == 1);
    assertThat(RunText.of(summary, List.of()))
        .containsSubsequence(
            "Time without a successful write", "Time without a serving leader", "trials that miss");
    assertThat(words(report(summary)))
        .containsPattern("^- etcd leaves clients without a successful write for up to [12]\\.")
        .contains("It misses the 500 ms deadline in 100% of trials")
        .contains("It has a leader for most of the clients' wait");
    assertThat(report(summary).figures())
        .filteredOn(figure -> figure.name().equals("outages"))
        .hasSize(1);
  }

  @Test
  void anOutageCountsThoughNoWriteFellInIt() {
    Result sparse =
        run(CRASH
                + "'algorithms': ['etcd'], 'duration': '5s', 'trials': 5, 'deadline': '500ms',"
                + "'workload': {'writesPerSecond': 0.0001}")
            .result("etcd");

    assertThat(sparse.workload().outageMs().max()).isZero();
    assertThat(sparse.headline().p50()).isEqualTo(sparse.servingMs().p50());
    assertThat(sparse.deadline().clients().exceeded()).isEqualTo(5);
  }

  @Test
  void theGapBetweenSparseWritesIsNoOutageEvenAfterOneFails() {
    Result sparse =
        run("""
            'nodes': 3, 'algorithms': ['raft'], 'duration': '40s', 'trials': 20,
            'workload': {'writesPerSecond': 0.1, 'retries': 0},
            'faults': [{'type': 'kill', 'target': [1, 2, 3], 'for': '3s'}]""")
            .result("raft");

    assertThat(sparse.workload().failedRequests().max()).isEqualTo(1);
    assertThat(sparse.headline().max()).isLessThan(4000);
  }

  @Test
  void aStallThatOutlastsItsTrialIsNotLost() {
    Summary summary =
        run(
            """
            'nodes': 3, 'algorithms': ['raft'], 'initialLeader': 1, 'duration': '2s', 'trials': 2,
            'deadline': '1m', 'workload': {'writesPerSecond': 2, 'servers': [3]},
            'faults': [{'type': 'kill', 'target': 3, 'at': '1s'}]""");

    assertThat(summary.result("raft").outages()).isZero();
    assertThat(summary.result("raft").deadline().clients().exceeded()).isEqualTo(2);
    assertThat(words(report(summary)))
        .contains("clients were still waiting at the end of 2 of 2 trials")
        .contains("raft leaves clients without a successful write to the very end in all 2 trials");
  }

  @Test
  void aWriteInFlightWhenTheClusterHasRecoveredIsNoStall() {
    Summary summary =
        run(
            CRASH
                + "'algorithms': ['raft', 'zookeeper'], 'trials': 10, 'stopWhenRecovered': true,"
                + "'workload': {'writesPerSecond': 50}");

    assertThat(summary.results()).allMatch(result -> result.headline().unfinished() == 0);
  }

  @Test
  void aSplitBrainComesFirstAndIsNeitherALeaderNorAWinner() {
    Summary summary =
        run(
            """
            'nodes': 5, 'initialLeader': 1, 'duration': '3s', 'trials': 10,
            'algorithms': [{'type': 'raft', 'quorum': 2, 'label': 'two'}, 'raft', 'etcd'],
            'faults': [{'type': 'partition', 'groups': [[1, 2]]}]""");

    assertThat(words(report(summary)))
        .contains("two is unsafe, with split brain in all 10 trials")
        .contains("Of those that stay safe, the time unavailable is shortest with raft")
        .doesNotContain("never without a leader");
  }

  @Test
  void sessionsAreToldOfOneResultAndOfASweep() {
    String keys =
        """
        'nodes': 3, 'algorithms': ['zookeeper'], 'duration': '20s', 'trials': 1,
        'faults': [{'type': 'partition', 'groups': [['follower']]}],
        'workload': {'sessions': {'timeout': '4s'}}""";
    String sweep = ", 'sweep': {'workload.sessions.timeout': ['4s', '5s', '6s', '30s', '35s']}";

    assertThat(words(report(run(keys))))
        .containsPattern("^- zookeeper loses \\d+% of its clients' sessions");
    assertThat(words(report(run(keys + sweep + ", 'variants': {'a': {}, 'b': {}}"))))
        .containsPattern(
            "^- zookeeper keeps \\d+% \\(.*?=4s\\) to 100% .*? of its clients' sessions");
  }

  @Test
  void aProcedureIsToldWithWhereItSticks() {
    Summary summary =
        run(
            """
            'nodes': 3, 'algorithms': ['raft'], 'trials': 2, 'variants': {
              'fine': {'procedure': [{'do': 'restart', 'target': 'all', 'down': '1s'}]},
              'stuck': {'procedure': [{'do': 'stop', 'target': 'all', 'timeout': '5s'}]}}""");

    assertThat(words(report(summary)))
        .contains("raft (fine) completes the procedure in all 2 trials", "no further failure")
        .contains("raft (stuck) gets stuck in all 2 trials, at step 1")
        .doesNotContain("is shortest", "differs between");
  }

  @Test
  void fewTrialsAreNeverCalledTheSame() {
    String keys = CRASH + "'algorithms': ['raft', 'zen'], 'trials': ";

    assertThat(words(report(run(keys + 5)))).contains("is shortest with raft");
    assertThat(words(report(run(keys + 3))))
        .contains("too few trials to tell whether the median outage differs between raft and zen");
  }

  @Test
  void theTerminalGivesFurtherPercentilesAndTheDeadlinesUpperBound() {
    Summary summary =
        run(
            CRASH
                + "'algorithms': ['raft'], 'trials': 1000, 'deadline': '9s', 'percentiles': [99.5, 99.9999]");

    assertThat(RunText.of(summary, List.of()))
        .containsPattern("raft +p99.5 +\\d+ ms +\\d+–\\d+ ms")
        .containsPattern("raft +p99.9999 +\\d+ ms +≥ \\d+ ms")
        .containsPattern("raft +9 s +0% +0.38%");
    assertThat(words(report(summary))).contains("ms at p99.5;", "puts misses below 0.38%");
  }
}
