package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.raft.Rig.log;
import static electsim.algorithms.raft.Setups.failover;
import static electsim.algorithms.raft.Setups.ids;
import static electsim.algorithms.raft.Setups.stall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Latencies;
import electsim.algorithms.Trials;
import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.Heartbeat;
import electsim.algorithms.raft.RaftMessage.HeartbeatAnswer;
import electsim.algorithms.raft.Rig.Sent;
import electsim.algorithms.raft.election.ElectionMessage.PreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.algorithms.raft.hashicorp.Consul;
import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.model.Demand;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rules of hashicorp/raft. The expected times are derived from its source. */
class ConsulTest {
  /** The mean age of the last contact, with an append every 50 to 100 ms and heartbeats besides. */
  private static final double CONTACT_AGE_MILLIS = 33;

  private static Trials consul(Setup.Builder setup) {
    return Trials.of(new Consul(), setup).with("raft_multiplier", 1);
  }

  @Test
  void aFollowerTakesOneToThreeTimeoutsToNotice() {
    double[] detected =
        consul(failover(2).duration(Time.MILLISECOND)).millis(60, Outage::detectedNanos);
    assertThat(detected[0]).isGreaterThan(900);
    assertThat(detected[detected.length - 1]).isBetween(2300.0, 3000.0);
  }

  /** A timeout, plus the second of two or the third of four waits for the next poll. */
  @Test
  void aQuorumMustEachNoticeSoAFailoverTakesTwiceAsLongAsTheTimeout() {
    double ofThree = mean(consul(failover(3)).millis(1_500, Outage::electedNanos));
    double ofFive = mean(consul(failover(5)).millis(1_500, Outage::electedNanos));
    assertThat(ofThree + CONTACT_AGE_MILLIS).isCloseTo(2052, withinPercentage(2));
    assertThat(ofFive + CONTACT_AGE_MILLIS).isCloseTo(1917, withinPercentage(2));
  }

  @Test
  void theDefaultMultiplierMakesThatTenSeconds() {
    assertThat(mean(Trials.of(new Consul(), failover(3)).millis(300, Outage::electedNanos)))
        .isCloseTo(10_000, withinPercentage(5));
  }

  @Test
  void aFollowerRefusesAllButItsLeaderHoweverOldTheContact() {
    Rig rig = Rig.boot(new Consul(), 3, Map.of(), log(1));
    rig.pass(Time.millis(4999));
    rig.call(3, new AppendEntries(1, log(1), log(1), 1, 1));
    assertThat(rig.pass(Time.millis(5001))).isEmpty();
    assertThat(rig.call(2, new RequestPreVote(2, 1, 1)))
        .containsExactly(new Sent(2, new PreVote(1, false)));
    assertThat(rig.call(2, new RequestVote(2, 1, 1, false)))
        .containsExactly(new Sent(2, new Vote(1, false)));
    assertThat(rig.call(3, new RequestVote(2, 1, 1, false)))
        .containsExactly(new Sent(3, new Vote(2, true)));
  }

  @Test
  void anIsolatedLeaderStepsDownWhenItsLeaseEnds() {
    Setup.Builder setup =
        Setup.voters(3).faults(Fault.isolate(Target.Word.LEADER)).duration(Time.seconds(0.9));
    assertThat(consul(setup).run(100))
        .extracting(trial -> trial.leadership().staleLeaderNanos())
        .allMatch(nanos -> nanos > Time.millis(400) && nanos < Time.millis(511));
  }

  @Test
  void aLeaderWithAStalledDiskKeepsOfficeAndCommitsNothing() {
    Setup.Builder setup =
        Setup.voters(3)
            .faults(stall(Target.Word.LEADER, 10))
            .workload(Workload.writes(20))
            .duration(Time.seconds(9));
    assertThat(consul(setup).run(10))
        .allMatch(t -> t.leadership().leaderChanges() == 0 && t.acknowledgedWrites() <= 1);
  }

  @Test
  void aStalledDiskHoldsUpConsistentReadsToo() {
    Workload mixed = Workload.of(new Demand.OpenLoop(1, 20, Demand.Arrivals.FIXED));
    Setup.Builder setup =
        Setup.voters(3)
            .faults(stall(Target.Word.LEADER, 10).startingAt(Time.SECOND))
            .workload(mixed)
            .duration(Time.seconds(15));
    Trials held = Trials.of(new Consul(), setup);
    assertThat(held.trace(1))
        .filteredOn(
            event -> event.atNanos() > Time.seconds(2.1) && event.atNanos() < Time.seconds(11))
        .extracting(Object::toString)
        .anyMatch(text -> text.contains("HeartbeatAnswer"))
        .noneMatch(text -> text.contains("Relayed"));
    assertThat(held.run(5))
        .allMatch(
            trial ->
                Arrays.stream(Latencies.millis(trial.requests().readLatencies()))
                        .max()
                        .orElseThrow()
                    > 8_000);
  }

  @Test
  void aStalledDiskPutsOffTheLeaseCheck() {
    Setup.Builder setup =
        Setup.voters(3)
            .initialLeader(1)
            .faults(
                stall(new Target.Id(1), 5),
                Fault.stop(Effect.How.CRASH, ids(2, 3)).startingAt(Time.SECOND))
            .workload(Workload.writes(20))
            .duration(Time.seconds(6));
    assertThat(consul(setup).trace(1))
        .filteredOn(event -> event.toString().contains("steps down"))
        .singleElement()
        .matches(event -> Time.toMillis((double) event.atNanos()) == 5_000);
  }

  @Test
  void aFollowerAnswersHeartbeatsButNothingElseWhileItSyncs() {
    Rig rig = Rig.boot(new Consul(), 3, Map.of(), log(1));
    Log longer = log(1).append(1, new Request(1, Request.Kind.WRITE, 10));
    assertThat(rig.call(3, new AppendEntries(1, log(1), longer, 1, 1))).isEmpty();
    assertThat(rig.call(2, new RequestPreVote(2, 1, 1))).isEmpty();
    assertThat(rig.call(3, new Heartbeat(1, 0, 1)))
        .containsExactly(new Sent(3, new HeartbeatAnswer(1, 1)));
    assertThat(rig.finishSyncs())
        .containsExactly(
            new Sent(3, new AppendAccepted(1, 2, 1, 1)), new Sent(2, new PreVote(1, false)));
  }

  /** How long after its start a follower that was down for so long has caught up. */
  private static double[] catchUpMillis(Effect.How how, double downSeconds) {
    Target follower = new Target.Id(2);
    Setup.Builder setup =
        Setup.voters(3)
            .initialLeader(1)
            .workload(Workload.writes(2))
            .procedure(
                Step.of(new Step.Stop(how), follower).then(Time.seconds(downSeconds)),
                Step.of(new Step.Start(), follower));
    return consul(setup).run(10).stream()
        .map(trial -> trial.procedure().turns().get(1))
        .mapToDouble(turn -> Time.toMillis((double) (turn.endNanos() - turn.beginNanos())))
        .toArray();
  }

  /** Refused appends are tried again 10.2, 20.5, 30.7 and 41 s after the kill, plus some rests. */
  @Test
  void appendsBackOffToTenSecondsWhateverTheHeartbeatsFind() {
    assertThat(mean(catchUpMillis(Effect.How.KILL, 22))).isBetween(8_700.0, 10_000.0);
    assertThat(mean(catchUpMillis(Effect.How.KILL, 40))).isBetween(950.0, 2_300.0);
  }

  /**
   * A dead host refuses nothing, so each attempt takes the timeout, and the back-off stays short.
   */
  @Test
  void silenceFailsARequestOnlyAfterTenSeconds() {
    Setup.Builder setup =
        Setup.voters(3).initialLeader(1).faults(Setups.crash(ids(2))).duration(Time.seconds(19));
    assertThat(consul(setup).trace(1))
        .filteredOn(event -> event.toString().contains("call failed"))
        .hasSize(2)
        .allMatch(e -> e.atNanos() > Time.seconds(9.99) && e.atNanos() < Time.seconds(10.2));
  }
}
