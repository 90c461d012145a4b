package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.raft.Rig.log;
import static electsim.algorithms.raft.Setups.crash;
import static electsim.algorithms.raft.Setups.failover;
import static electsim.algorithms.raft.Setups.ids;
import static electsim.algorithms.raft.Setups.percentile;
import static electsim.algorithms.raft.Setups.stall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.Rig.Sent;
import electsim.algorithms.raft.election.ElectionMessage.PreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Request;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Where etcd departs from the paper, and what a model without those departures gets wrong. */
class EtcdTest {
  private static final AppendEntries HEARTBEAT = new AppendEntries(1, log(1), log(1), 1, 1);
  private static final List<Outage> OF_THREE = etcd(failover(3)).outages(4_000);
  private static final List<Outage> OF_FIVE = etcd(failover(5)).outages(4_000);

  private static Trials etcd(Setup.Builder setup) {
    return Trials.of(new Etcd(), setup);
  }

  private static Rig follower(Map<String, ?> settings) {
    Rig rig = Rig.boot(new Etcd(), 3, settings, log(1));
    rig.receive(3, HEARTBEAT);
    return rig;
  }

  private static double share(List<Outage> outages, Predicate<Outage> condition) {
    return (double) outages.stream().filter(condition).count() / outages.size();
  }

  private static double meanDetectionMillis(List<Outage> outages) {
    return Time.toMillis(outages.stream().mapToLong(Outage::detectedNanos).average().orElseThrow());
  }

  @Test
  void aFailoverCanBeTwoTicksShorterThanTheTimeout() {
    long fastest = OF_FIVE.stream().mapToLong(Outage::electedNanos).min().orElseThrow();
    assertThat(fastest).isBetween(Time.millis(800), Time.millis(850));
  }

  /** (E - 1) H + E H / (survivors + 1) - H / 2: a tick less than a draw from E to 2E would give. */
  @Test
  void theFirstCampaignComesATickSoonerThanTheNominalRange() {
    assertThat(meanDetectionMillis(OF_THREE)).isCloseTo(1183, withinPercentage(1));
    assertThat(meanDetectionMillis(OF_FIVE)).isCloseTo(1050, withinPercentage(1));
  }

  /** If all ticked together, one election in ten would split. */
  @Test
  void tickPhasesKeepEqualDrawsFromColliding() {
    assertThat(share(OF_THREE, outage -> outage.rounds() > 1)).isLessThan(0.01);
  }

  @Test
  void theLeaseOftenDefeatsTheFirstToTimeOut() {
    Predicate<Outage> secondAttempt = outage -> outage.electionNanos() > Time.millis(20);
    assertThat(share(OF_THREE, secondAttempt)).isBetween(0.07, 0.12);
    assertThat(share(OF_FIVE, secondAttempt)).isBetween(0.15, 0.21);
    List<Outage> noLease = etcd(failover(5)).with("checkQuorum", false).outages(1_000);
    assertThat(share(noLease, secondAttempt)).isLessThan(0.01);
  }

  @Test
  void waitingDominatesMessages() {
    assertThat(share(OF_FIVE, outage -> outage.electionNanos() < Time.millis(5))).isGreaterThan(.7);
  }

  @Test
  void standingWinningAndAgreementAreThreeInstants() {
    assertThat(OF_FIVE)
        .allMatch(o -> o.detectedNanos() < o.electedNanos() && o.electedNanos() < o.agreedNanos());
  }

  @Test
  void heartbeatsKeepTheDrawnLimit() {
    Rig early = follower(Map.of());
    early.waitForSend();
    Rig late = follower(Map.of());
    for (int i = 0; i < 7; i++) {
      late.pass(Time.millis(100));
      late.receive(3, HEARTBEAT);
    }
    late.waitForSend();
    assertThat(late.nowNanos() - early.nowNanos()).isEqualTo(Time.millis(700));
  }

  @Test
  void theLeaseDropsRequestsSilentlyUnlessTheLeaderHandedOver() {
    Rig rig = follower(Map.of());
    assertThat(rig.receive(2, new RequestPreVote(2, 1, 1))).isEmpty();
    assertThat(rig.receive(2, new RequestVote(2, 1, 1, false))).isEmpty();
    assertThat(rig.node.describe()).startsWith("follower of 3, term 1");
    assertThat(rig.receive(2, new RequestVote(2, 1, 1, true)))
        .containsExactly(new Sent(2, new Vote(2, true)));
  }

  @Test
  void aHigherTermResetsTheCountEvenIfTheVoteIsRefused() {
    Rig rig = Rig.boot(new Etcd(), 3, Map.of(), log(1));
    for (int term = 2; term < 10; term++) {
      assertThat(rig.pass(Time.millis(900))).isEmpty();
      rig.receive(2, new RequestVote(term, 0, 0, false));
      rig.finishSyncs();
    }
  }

  @Test
  void anOldTermIsRefusedAPreVoteAndIgnoredAsAVote() {
    Rig rig = Rig.boot(new Etcd(), 3, Map.of(), log(5));
    assertThat(rig.receive(2, new RequestVote(4, 1, 1, false))).isEmpty();
    assertThat(rig.receive(2, new RequestPreVote(4, 1, 1)))
        .containsExactly(new Sent(2, new PreVote(5, false)));
  }

  @Test
  void anOldLeaderIsDeposedByAnAnswerOnlyWithPreVoteOrCheckQuorum() {
    assertThat(Rig.boot(new Etcd(), 3, Map.of(), log(5)).receive(3, HEARTBEAT)).hasSize(1);
    var neither = Map.of("pre-vote", false, "checkQuorum", false);
    assertThat(Rig.boot(new Etcd(), 3, neither, log(5)).receive(3, HEARTBEAT)).isEmpty();
  }

  @Test
  void aCandidateConcedesOnlyOnceItCannotWin() {
    Rig rig = follower(Map.of());
    rig.waitForSend();
    rig.receive(2, new PreVote(1, false));
    assertThat(rig.node.describe()).startsWith("pre-candidate, term 1");
    rig.receive(3, new PreVote(1, false));
    assertThat(rig.node.describe()).startsWith("follower, term 1");
  }

  @Test
  void aRequestWaitsForALeaderUntilItTimesOut() {
    Rig rig = Rig.boot(new Etcd(), 3, Map.of(), log(1));
    Request fresh = new Request(2, Request.Kind.WRITE, 10);
    rig.request(new Request(1, Request.Kind.WRITE, 10));
    rig.pass(Time.seconds(6));
    rig.request(fresh);
    rig.pass(Time.seconds(2));
    assertThat(rig.receive(3, HEARTBEAT)).hasSize(2).contains(new Sent(3, new Forward(fresh)));
  }

  @Test
  void anIsolatedLeaderLastsOneToTwoTimeouts() {
    Setup.Builder setup =
        Setup.voters(3).faults(Fault.isolate(Target.Word.LEADER)).duration(Time.seconds(3));
    double[] lasted =
        etcd(setup).run(300).stream()
            .mapToDouble(trial -> Time.toMillis((double) trial.leadership().staleLeaderNanos()))
            .sorted()
            .toArray();
    assertThat(lasted[0]).isBetween(900.0, 1100.0);
    assertThat(lasted[lasted.length - 1]).isBetween(1900.0, 2010.0);
  }

  @Test
  void aCleanShutdownHandsOverInRoundTrips() {
    Setup.Builder setup =
        Setup.voters(3)
            .observers(2)
            .workload(Workload.writes(500))
            .faults(Fault.stop(Effect.How.SHUTDOWN, Target.Word.LEADER));
    assertThat(etcd(setup).run(100))
        .allMatch(trial -> trial.recovered() && trial.leadership().leaderChanges() == 1)
        .allMatch(trial -> trial.leadership().unavailableNanos() < Time.millis(10))
        .allMatch(trial -> trial.simulatedNanos() < Time.millis(101))
        .allMatch(trial -> trial.traffic().sent("RequestPreVote") == 0);
  }

  @Test
  void theInitialTickAdvanceNeedsTwoPeers() {
    Setup.Builder cold = Setup.voters(3).start(Setup.Start.COLD);
    double advanced = mean(etcd(cold).millis(500, Outage::detectedNanos));
    Trials plain = etcd(cold).with("initial-election-tick-advance", false);
    double waited = mean(plain.millis(500, Outage::detectedNanos));
    assertThat(waited - advanced).isCloseTo(800, withinPercentage(1));
    assertThat(etcd(cold.faults(crash(ids(3)))).millis(100, Outage::detectedNanos)[0])
        .isGreaterThan(900);
    Setup.Builder alone = Setup.voters(1).start(Setup.Start.COLD);
    assertThat(etcd(alone).millis(100, Outage::electedNanos)[0]).isLessThan(100);
  }

  @Test
  void aStalledDiskStopsHeartbeatsOnlyOnceThereIsAWriteToSync() {
    Setup.Builder idle =
        Setup.voters(3).faults(stall(Target.Word.LEADER, 4)).duration(Time.seconds(6));
    assertThat(etcd(idle).run(20)).allMatch(trial -> trial.leadership().leaderChanges() == 0);
    Setup.Builder busy = idle.workload(Workload.writes(20));
    assertThat(etcd(busy).run(20)).allMatch(trial -> trial.leadership().leaderChanges() == 1);
    assertThat(Trials.of(new Raft(), busy).run(20))
        .allMatch(trial -> trial.leadership().leaderChanges() == 0);
  }

  @Test
  void aPausedFollowerLosesItsTicksAndSoDoesNotStand() {
    Fault pause = Fault.stop(Effect.How.PAUSE, Target.Word.ALL).lasting(Time.seconds(30));
    List<Trial> trials = etcd(Setup.voters(3).faults(pause).duration(Time.seconds(35))).run(50);
    assertThat(trials).allMatch(trial -> trial.traffic().sent("RequestPreVote") == 0);
  }

  @Test
  void roundsTheTimeoutDownToTicksAndDemandsFive() {
    Trials rounded = etcd(failover(3)).with("election-timeout", Time.millis(1099));
    assertThat(percentile(rounded.millis(50, Outage::electedNanos), 0.5))
        .isEqualTo(percentile(etcd(failover(3)).millis(50, Outage::electedNanos), 0.5));
    assertThatThrownBy(etcd(failover(3)).with("election-timeout", Time.millis(499))::protocol)
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContaining("500ms or more");
  }
}
