package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.raft.Rig.log;
import static electsim.algorithms.raft.Setups.failover;
import static electsim.algorithms.raft.Setups.stall;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.Rig.Sent;
import electsim.algorithms.raft.election.ElectionMessage.PreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.algorithms.raft.hashicorp.Consul;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rules of hashicorp/raft. The expected times are derived from them, not measured. */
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
    rig.receive(3, new AppendEntries(1, log(1), log(1), 1, 1));
    assertThat(rig.pass(Time.millis(5001))).isEmpty();
    assertThat(rig.receive(2, new RequestPreVote(2, 1, 1)))
        .containsExactly(new Sent(2, new PreVote(1, false)));
    assertThat(rig.receive(2, new RequestVote(2, 1, 1, false)))
        .containsExactly(new Sent(2, new Vote(1, false)));
    assertThat(rig.receive(3, new RequestVote(2, 1, 1, false)))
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
}
