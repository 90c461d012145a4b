package electsim.experiments.check;

import static electsim.experiments.check.Failure.EXCEPTION;
import static electsim.experiments.check.Failure.LOST_WRITES;
import static electsim.experiments.check.Failure.NO_RECOVERY;
import static electsim.experiments.check.Failure.TWO_LEADERS_IN_TERM;
import static electsim.experiments.check.Planted.alwaysSends;
import static electsim.experiments.check.Planted.doesNotAwaitSyncs;
import static electsim.experiments.check.Planted.neverSends;
import static electsim.experiments.check.Planted.neverStores;
import static electsim.experiments.check.Planted.throwsOnRestart;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.kraft.KRaft;
import electsim.algorithms.opensearch.Elasticsearch;
import electsim.algorithms.opensearch.OpenSearch;
import electsim.algorithms.paxos.Paxos;
import electsim.algorithms.raft.plain.Raft;
import electsim.algorithms.zookeeper.ZooKeeper;
import electsim.core.api.Algorithm;
import electsim.core.api.Context;
import electsim.core.model.Member;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.run.Runner;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** "Nothing found" means something only if real bugs are found. Each of these is a classic. */
class PlantedBugsTest {
  private static final int MOST_SCHEDULES = 20_000;

  private static Scenario planted(Algorithm real, UnaryOperator<Context> bug) {
    Catalog catalog = Catalog.installed().with(new Planted(real, bug));
    return Draft.parse("{\"nodes\": 3, \"algorithms\": [\"planted\"]}", "planted", catalog).check();
  }

  /** Runs a check's schedules up to the first that shows the failure, and explains that one. */
  private static String caught(Algorithm real, UnaryOperator<Context> bug, Failure failure) {
    Scenario scenario = planted(real, bug);
    Testbed testbed = new Testbed(scenario, scenario.cases().get(0));
    Schedule failing =
        LongStream.rangeClosed(1, MOST_SCHEDULES)
            .mapToObj(testbed::draw)
            .filter(schedule -> testbed.run(schedule).failures().contains(failure))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no schedule shows " + failure));
    return Explanation.of(testbed, failing, failure);
  }

  @Test
  void raftForgetsItsVote() {
    assertThat(caught(new Raft(), neverStores("votedFor", Member.NOBODY), TWO_LEADERS_IN_TERM))
        .contains("both won term");
  }

  @Test
  void raftRepliesBeforeItsSync() {
    assertThat(caught(new Raft(), doesNotAwaitSyncs(), LOST_WRITES)).contains("a crash of");
  }

  @Test
  void raftCandidatesOverstateTheirLogs() {
    UnaryOperator<Context> bug = alwaysSends("RequestVote", "lastLogIndex", Long.MAX_VALUE);

    assertThat(caught(new Raft(), bug, LOST_WRITES)).contains("lacks the acknowledged write");
  }

  @Test
  void raftGrantsEveryVote() {
    assertThat(caught(new Raft(), alwaysSends("Vote", "granted", true), TWO_LEADERS_IN_TERM))
        .contains("both won term");
  }

  @Test
  void raftFollowersNeverAskForRepair() {
    assertThat(caught(new Raft(), neverSends("AppendRejected"), NO_RECOVERY))
        .contains("after the last fault");
  }

  @Test
  void zabAcknowledgesBeforeItsSync() {
    assertThat(caught(new ZooKeeper(), doesNotAwaitSyncs(), LOST_WRITES)).contains("a crash of");
  }

  @Test
  @Tag("long")
  void zabForgetsTheEpochThatItAccepted() {
    assertThat(caught(new ZooKeeper(), neverStores("acceptedEpoch", 1L), LOST_WRITES))
        .contains("lacks the acknowledged write");
  }

  @Test
  @Tag("long")
  void zabForgetsTheEpochThatItJoined() {
    assertThat(caught(new ZooKeeper(), neverStores("currentEpoch", 1L), LOST_WRITES))
        .contains("lacks the acknowledged write");
  }

  @Test
  void kraftFetchesOnBeforeItsSync() {
    assertThat(caught(new KRaft(), doesNotAwaitSyncs(), LOST_WRITES)).contains("a crash of");
  }

  @Test
  void paxosAcceptsBeforeItsSync() {
    assertThat(caught(new Paxos(), doesNotAwaitSyncs(), LOST_WRITES)).contains("a crash of");
  }

  @Test
  void openSearchAcceptsBeforeItsSync() {
    assertThat(caught(new OpenSearch(), doesNotAwaitSyncs(), LOST_WRITES))
        .contains("lacks the acknowledged write");
  }

  @Test
  void elasticsearchForgetsItsTerm() {
    assertThat(caught(new Elasticsearch(), neverStores("term", 0L), TWO_LEADERS_IN_TERM))
        .contains("both won term");
  }

  @Test
  void anExceptionIsShrunkLikeAnyOtherFailure() {
    Scenario scenario = planted(new Raft(), throwsOnRestart()).with("trials", 20);
    Finding finding = Checker.check(scenario, new Runner()).findings().get(0);

    assertThat(finding.failure()).isEqualTo(EXCEPTION);
    assertThat(finding.explanation())
        .startsWith("With a kill of")
        .endsWith("throws java.lang.IllegalStateException: the disk is unreadable.");
  }
}
