package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.raft.Setups.between;
import static electsim.algorithms.raft.Setups.crash;
import static electsim.algorithms.raft.Setups.failover;
import static electsim.algorithms.raft.Setups.fixed;
import static electsim.algorithms.raft.Setups.ids;
import static electsim.algorithms.raft.Setups.onlyLatency;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.model.Fault;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole clusters of plain Raft, against the paper and chapter 9 of Ongaro's dissertation. */
class RaftTest {
  private static Trials raft(Setup.Builder setup) {
    return Trials.of(new Raft(), setup);
  }

  /** The dissertation's model: timers that start together, and a constant latency. */
  private static Trials coldElection(int voters, int alive, double latencyShare) {
    Target[] down = ids(IntStream.rangeClosed(alive + 1, voters).toArray());
    Setup.Builder setup = Setup.voters(voters).start(Setup.Start.COLD).faults(crash(down));
    return raft(onlyLatency(setup, fixed(1000 * latencyShare)))
        .with("electionTimeout", between(1000, 2000))
        .with("heartbeat", Time.millis(500));
  }

  @Test
  void theShortestFixedTimeoutWinsTermOne() {
    List<Outage> outages =
        raft(Setup.voters(3).start(Setup.Start.COLD))
            .with(1, "electionTimeout", fixed(150))
            .with(2, "electionTimeout", fixed(200))
            .with(3, "electionTimeout", fixed(300))
            .outages(20);
    assertThat(outages).hasSize(20).allMatch(o -> o.winner() == 1 && o.rounds() == 1);
    assertThat(outages).allMatch(o -> o.detectedNanos() == Time.millis(150));
  }

  @ParameterizedTest
  @CsvSource({
    "5, 4, 0.01, 0.000592", "5, 4, 0.1, 0.0523", "5, 4, 0.2, 0.1808", "5, 3, 0.2, 0.488",
    "3, 2, 0.1, 0.19", "7, 6, 0.2, 0.09888", "9, 6, 0.2, 0.34464", "9, 5, 0.1, 0.40951"
  })
  void splitsTheFirstTermAsOftenAsTheoryHasIt(int voters, int alive, double latency, double exact) {
    int trials = 5_000;
    List<Outage> outages = coldElection(voters, alive, latency).outages(trials);
    double split = (double) outages.stream().filter(o -> o.rounds() > 1).count() / trials;
    assertThat(split).isCloseTo(exact, within(4 * Math.sqrt(exact * (1 - exact) / trials)));
  }

  @Test
  void theEarliestTimeoutAndTheNumberOfTermsFollowTheory() {
    Trials trials = coldElection(5, 4, 0.1);
    double[] first = trials.millis(10_000, Outage::detectedNanos);
    assertThat(mean(first)).isCloseTo(1200, within(4 * 1.64));
    assertThat(Arrays.stream(first).filter(ms -> ms <= 1250).count() / 1e4)
        .isCloseTo(0.68359375, within(4 * 0.00465));
    assertThat(trials.outages(10_000).stream().mapToLong(Outage::rounds).average().orElseThrow())
        .isCloseTo(1 / (1 - 0.0523), withinPercentage(3));
  }

  @Test
  void aFailoverTakesAsLongAsTheDissertationsFormula() {
    double[] elected =
        raft(onlyLatency(failover(5), fixed(100)))
            .with("electionTimeout", between(1000, 2000))
            .with("heartbeat", Time.millis(500))
            .millis(10_000, Outage::electedNanos);
    // The formula leaves out the last heartbeat's own 100 ms.
    assertThat(mean(elected) - 100).isCloseTo(1222, withinPercentage(3));
  }

  @Test
  void aTwoThreeSplitIsSplitBrainOnlyWithAQuorumOfTwo() {
    Setup.Builder split =
        Setup.voters(5)
            .initialLeader(1)
            .faults(Fault.isolate(ids(1, 2)).lasting(Time.seconds(2)))
            .workload(Workload.writes(20))
            .duration(Time.seconds(5));
    assertThat(raft(split).run(50)).noneMatch(t -> t.violations().any()).allMatch(Trial::recovered);
    assertThat(raft(split).with("quorum", 2).run(50))
        .allMatch(t -> t.violations().splitBrain() && t.violations().lostWrites());
    assertThat(raft(split).with("quorum", 2).protocol().warnings()).hasSize(1);
    assertThatThrownBy(raft(split).with("quorum", 6)::protocol).isInstanceOf(InvalidSetting.class);
  }

  @ParameterizedTest
  @CsvSource({"5, 2, true", "6, 2, true", "5, 3, false", "6, 3, false"})
  void aSixthNodeSurvivesNoMoreFailures(int voters, int failures, boolean survives) {
    Fault fault = crash(ids(IntStream.rangeClosed(1, failures).toArray()));
    assertThat(raft(Setup.voters(voters).initialLeader(1).faults(fault)).outages(3))
        .hasSize(3)
        .allMatch(outage -> outage.isFinished() == survives);
  }

  @Test
  void oneVoterElectsItselfAndCommits() {
    Setup.Builder alone = Setup.voters(1).start(Setup.Start.COLD).workload(Workload.writes(100));
    Trial trial = raft(alone.duration(Time.seconds(1))).run();
    assertThat(trial.outages()).singleElement().matches(outage -> outage.winner() == 1);
    assertThat(trial.acknowledgedWrites()).isBetween(99L, 100L);
  }

  @Test
  void observersFollowButNeitherStandNorCount() {
    assertThat(raft(failover(3).observers(4)).run(100))
        .allMatch(trial -> trial.recovered() && trial.outages().get(0).winner() <= 3)
        .allMatch(trial -> trial.traffic().sent("RequestVote") % 2 == 0);
    Setup.Builder twoDown = Setup.voters(3).observers(4).initialLeader(1).faults(crash(ids(1, 2)));
    assertThat(raft(twoDown).outages(1)).singleElement().matches(outage -> !outage.isFinished());
  }

  @Test
  void aWholeClusterRestartsFromItsDisksWithEveryWrite() {
    Fault blackout = crash(Target.Word.ALL).startingAt(Time.SECOND).lasting(Time.millis(100));
    Setup.Builder setup = Setup.voters(3).faults(blackout).workload(Workload.writes(200));
    assertThat(raft(setup.stopWhenRecovered(true)).run(20))
        .allMatch(t -> t.recovered() && !t.violations().any() && t.acknowledgedWrites() > 190);
  }

  @Test
  void preVoteKeepsAReturningFollowerFromDeposingTheLeader() {
    Setup.Builder setup =
        Setup.voters(3)
            .faults(Fault.isolate(Target.Word.FOLLOWER).lasting(Time.seconds(2)))
            .duration(Time.seconds(4));
    assertThat(raft(setup).run(30)).allMatch(t -> t.leadership().leaderChanges() > 0);
    assertThat(raft(setup).with("preVote", true).run(30)).allMatch(t -> t.outages().isEmpty());
  }

  @Test
  void checkQuorumMakesACutOffLeaderResign() {
    Setup.Builder setup =
        Setup.voters(3).faults(Fault.isolate(Target.Word.LEADER)).duration(Time.seconds(2));
    assertThat(raft(setup).run(30))
        .allMatch(trial -> trial.leadership().staleLeaderNanos() == Time.seconds(2));
    assertThat(raft(setup).with("checkQuorum", true).run(30))
        .extracting(trial -> trial.leadership().staleLeaderNanos())
        .allMatch(nanos -> nanos > Time.millis(100) && nanos < Time.millis(310));
  }

  /** Howard and others, "Raft Refloated" (2015): the directions only. */
  @Test
  void aShortCandidateTimeoutAndBackOffHelpOnlyNarrowRanges() {
    double plain = downtime(refloated(151));
    double backOff = downtime(refloated(151).with("backOff", true));
    double shortRetry = downtime(refloated(151).with("candidateTimeout", between(23, 46)));
    assertThat(backOff).isLessThan(0.8 * plain);
    assertThat(shortRetry).isLessThan(0.5 * backOff);
    Trials both = refloated(300).with("backOff", true).with("candidateTimeout", between(23, 46));
    assertThat(downtime(both)).isCloseTo(downtime(refloated(300)), withinPercentage(5));
  }

  private static Trials refloated(double maxTimeoutMillis) {
    return raft(onlyLatency(failover(5).unevenLogs(true), between(2, 4.5)))
        .with("electionTimeout", between(150, maxTimeoutMillis))
        .with("heartbeat", Time.millis(75));
  }

  private static double downtime(Trials trials) {
    return mean(trials.millis(500, Outage::servingNanos));
  }

  @Test
  void aThousandNodesFailOver() {
    Setup.Builder setup = onlyLatency(failover(1000), between(0.1, 0.4));
    assertThat(raft(setup).run().recovered()).isTrue();
  }
}
