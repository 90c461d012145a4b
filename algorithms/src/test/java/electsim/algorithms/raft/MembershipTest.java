package electsim.algorithms.raft;

import static electsim.algorithms.raft.Steps.addObserver;
import static electsim.algorithms.raft.Steps.cluster;
import static electsim.algorithms.raft.Steps.kill;
import static electsim.algorithms.raft.Steps.lastMembership;
import static electsim.algorithms.raft.Steps.millis;
import static electsim.algorithms.raft.Steps.once;
import static electsim.algorithms.raft.Steps.pause;
import static electsim.algorithms.raft.Steps.promote;
import static electsim.algorithms.raft.Steps.refusal;
import static electsim.algorithms.raft.Steps.remove;
import static electsim.algorithms.raft.Steps.restart;
import static electsim.algorithms.raft.Steps.start;
import static electsim.algorithms.raft.Steps.transfer;
import static electsim.algorithms.raft.Steps.wipe;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.hashicorp.Consul;
import electsim.algorithms.raft.optimized.RaftOptimized;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.AdminReply;
import electsim.core.api.Algorithm;
import electsim.core.model.AdminRequest;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Changes of members and of the leader, and snapshots, in all four Rafts. */
class MembershipTest {
  static Stream<Algorithm> all() {
    return Stream.of(new Raft(), new RaftOptimized(), new Etcd(), new Consul());
  }

  private static Setup.Builder busy(Step... steps) {
    return cluster(3, steps).workload(Workload.writes(20));
  }

  private static void assertSound(List<Trial> trials) {
    assertThat(trials).extracting(Steps::refusal).containsOnly("");
    assertThat(trials).allMatch(trial -> trial.recovered() && !trial.violations().any());
  }

  @ParameterizedTest
  @MethodSource("all")
  void aDeadMemberIsReplacedWithNoOutage(Algorithm algorithm) {
    Trials trials =
        Trials.of(
            algorithm, busy(kill(3), remove(3), addObserver(4), start(4), promote(4), kill(2)));
    assertSound(trials.run(5));
    assertThat(trials.outages(5)).isEmpty();
    assertThat(lastMembership(trials)).isEqualTo("voters [1, 2, 4]");
  }

  @ParameterizedTest
  @MethodSource("all")
  void aLeaderCommitsItsOwnRemovalAndLeavesTheOthersToElect(Algorithm algorithm) {
    Trials trials = Trials.of(algorithm, busy(remove(1)));
    assertSound(trials.run(5));
    assertThat(trials.outages(5)).hasSize(5).allMatch(outage -> outage.winner() != 1);
    assertThat(lastMembership(trials)).isEqualTo("voters [2, 3]");
  }

  @ParameterizedTest
  @MethodSource("all")
  void aTransferTakesRoundTripsAndNoTimeout(Algorithm algorithm) {
    Trials trials = Trials.of(algorithm, busy(transfer(3)));
    assertSound(trials.run(5));
    assertThat(trials.outages(5))
        .hasSize(5)
        .allMatch(outage -> outage.winner() == 3 && outage.servingNanos() < Time.millis(10));
  }

  @ParameterizedTest
  @MethodSource("all")
  void aRemovedMemberThatNeverHeardSoDeposesNobody(Algorithm algorithm) {
    Trials trials = Trials.of(algorithm, cluster(3, kill(3), remove(3), start(3), pause(30)));
    assertThat(trials.outages(3)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("all")
  void theLastVoterStays(Algorithm algorithm) {
    assertThat(refusal(Trials.of(algorithm, cluster(1, once(remove(1)))).run()))
        .contains("too few voters");
  }

  @Test
  void aChangeCountsOnceAppendedAndWaitsForTheOneBeforeAndForTheLeadersFirstCommit() {
    Rig rig = Rig.boot(new Raft(), 5, Map.of(), Rig.log(1));
    rig.waitForSend();
    rig.receive(2, new Vote(2, true));
    rig.receive(3, new Vote(2, true));
    rig.finishSyncs();
    List<String> replies = new ArrayList<>();
    AdminReply reply = AdminReply.of(() -> replies.add("done"), replies::add);

    rig.node.onAdminRequest(new AdminRequest(AdminRequest.Kind.REMOVE, 5), reply);
    assertThat(rig.node.describe()).endsWith("log 2, committed 0");
    rig.receive(2, new AppendAccepted(2, 2, 1, 1));
    rig.receive(3, new AppendAccepted(2, 2, 1, 1));
    assertThat(rig.node.describe()).endsWith("log 3, committed 2");

    rig.node.onAdminRequest(new AdminRequest(AdminRequest.Kind.REMOVE, 4), reply);
    rig.finishSyncs();
    rig.receive(2, new AppendAccepted(2, 3, 1, 1));
    rig.receive(5, new AppendAccepted(2, 3, 1, 1));
    assertThat(rig.node.describe()).as("5 no longer counts").endsWith("log 3, committed 2");
    rig.receive(3, new AppendAccepted(2, 3, 1, 1));
    assertThat(rig.node.describe()).endsWith("log 4, committed 3");

    rig.finishSyncs();
    assertThat(replies).isEmpty();
    rig.receive(2, new AppendAccepted(2, 4, 1, 1));
    assertThat(replies).containsExactly("done");
  }

  @Test
  void onlyPlainRaftAndEtcdAskWhetherAnObserverHasCaughtUp() {
    Setup.Builder neverStarted = cluster(3, addObserver(4), once(promote(4)));
    assertThat(refusal(Trials.of(new Raft(), neverStarted).run())).contains("did not catch up");
    assertThat(refusal(Trials.of(new Consul(), neverStarted).run())).isEmpty();
  }

  @Test
  void aWipedFollowerIsSentASnapshotExceptInEtcd() {
    for (Algorithm algorithm : List.of(new Raft(), new Consul())) {
      List<Trial> trials = Trials.of(algorithm, busy(wipe(3), kill(2))).run(3);
      assertSound(trials);
      assertThat(trials).allMatch(trial -> trial.traffic().sent("InstallSnapshot") == 1);
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void aRestartLoadsTheDataAndANewMemberIsSentItFirst(Algorithm algorithm) {
    Setup.Builder setup =
        cluster(3, restart(new Target.Id(3), 0), addObserver(4).then(0), start(4));
    Trial trial =
        Trials.of(algorithm, setup)
            .with("dataSize", 20_000_000L)
            .with("snapshotBytesPerSecond", 1_000_000L)
            .run();
    assertThat(millis(trial, 0)).isBetween(20_000.0, 23_500.0);
    assertThat(millis(trial, 2)).isBetween(40_000.0, 41_000.0);
    assertThat(trial.outages()).isEmpty();
  }

  @Test
  void aSnapshotIsNoFasterThanTheNetworkAndLeavesRoomForHeartbeats() {
    Setup.Builder setup =
        cluster(3, addObserver(4), start(4))
            .network(
                new Network(
                    Network.LAN.latency(),
                    Map.of(),
                    0,
                    5e6,
                    Network.Transport.TCP,
                    Time.millis(200),
                    Time.MINUTE));
    Trial trial = Trials.of(new Raft(), setup).with("dataSize", 50_000_000L).run();
    assertThat(millis(trial, 1)).isBetween(10_500.0, 11_000.0);
    assertThat(trial.outages()).isEmpty();
  }

  /** Sending and loading take 4 s, in which 4,000 writes pass and the log is compacted again. */
  @Test
  void etcdKeepsTheEntriesAfterASnapshotThatItIsSendingAndConsulDoesNot() {
    Setup.Builder setup =
        cluster(3, kill(3).then(Time.seconds(6)), start(3).givingUpAfter(Time.seconds(20)))
            .workload(Workload.writes(1_000));
    Trial etcd =
        Trials.of(new Etcd(), setup)
            .with("dataSize", 200_000_000L)
            .with("snapshot-count", 500)
            .run();
    assertThat(millis(etcd, 1)).isBetween(6_000.0, 6_300.0);
    Trials consul =
        Trials.of(new Consul(), setup)
            .with("dataSize", 200_000_000L)
            .with("raft_multiplier", 1)
            .with("raft_snapshot_threshold", 500)
            .with("raft_snapshot_interval", Time.millis(500));
    assertThat(refusal(consul.with("raft_trailing_logs", 1_000).run()))
        .contains("has not caught up");
    assertThat(refusal(consul.with("raft_trailing_logs", 5_000).run())).isEmpty();
  }

  @Test
  void aFollowerNeedsASnapshotOnlyOnceTheEntriesThatItMissedAreGone() {
    Map<Algorithm, Map<String, Object>> compactingEarly = new LinkedHashMap<>();
    compactingEarly.put(new Raft(), Map.of("snapshotEntries", 100));
    compactingEarly.put(
        new Consul(),
        Map.of(
            "raft_snapshot_threshold",
            100,
            "raft_trailing_logs",
            100,
            "raft_snapshot_interval",
            Time.millis(100)));
    compactingEarly.forEach(
        (algorithm, settings) -> {
          for (double downSeconds : new double[] {0.5, 3}) {
            Setup.Builder setup = cluster(3, restart(new Target.Id(3), downSeconds));
            Trials trials = Trials.of(algorithm, setup.workload(Workload.writes(100)));
            settings.forEach(trials::with);
            assertSound(trials.run(3));
            assertThat(trials.run(3))
                .allMatch(
                    trial -> trial.traffic().sent("InstallSnapshot") == (downSeconds < 1 ? 0 : 1));
          }
        });
  }
}
