package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.raft.Rig.log;
import static electsim.algorithms.raft.Setups.between;
import static electsim.algorithms.raft.Setups.crash;
import static electsim.algorithms.raft.Setups.failover;
import static electsim.algorithms.raft.Setups.ids;
import static electsim.algorithms.raft.Setups.percentile;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.Rig.Sent;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.algorithms.raft.optimized.Optimizations;
import electsim.algorithms.raft.optimized.RaftOptimized;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Cluster;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

/** The four switches, alone and together. */
class RaftOptimizedTest {
  private static final Map<String, Object> ALL_OFF = RaftSafetyTest.switches(0);

  private static Trials optimized(Setup.Builder setup) {
    return Trials.of(new RaftOptimized(), setup);
  }

  private static Trials only(String name, Object value, Setup.Builder setup) {
    Trials trials = optimized(setup);
    ALL_OFF.forEach(trials::with);
    return trials.with(name, value);
  }

  @Property(seed = "1", tries = 15)
  void withEverySwitchOffItIsRaft(@ForAll long seed) {
    assertThat(Trials.random(new RaftOptimized(), ALL_OFF, seed).trace(1).toString())
        .isEqualTo(Trials.random(new Raft(), Map.of(), seed).trace(1).toString());
  }

  @Test
  void beatsRaftWithTheSameTimeoutsInTheTailAndInMessages() {
    Trials optimized = optimized(failover(5));
    var effective =
        RaftOptimized.effectiveTimeouts(
            new Cluster(optimized.setup(), Settings.defaults(new RaftOptimized()), Map.of()));
    assertThat(effective)
        .isEqualTo(new RaftOptimized.EffectiveTimeouts(between(75, 150), Time.millis(25)));
    Trials fair =
        Trials.of(new Raft(), failover(5))
            .with("electionTimeout", effective.electionTimeout())
            .with("heartbeat", effective.heartbeatNanos());
    double[] elected = optimized.millis(2_000, Outage::electedNanos);
    assertThat(percentile(elected, 0.5)).isLessThan(100);
    assertThat(percentile(elected, 0.99))
        .isLessThan(percentile(fair.millis(2_000, Outage::electedNanos), 0.99));
    assertThat(electionMessages(optimized)).isLessThan(electionMessages(fair));
  }

  private static long electionMessages(Trials trials) {
    return trials.outages(200).stream().mapToLong(Outage::electionMessages).sum();
  }

  @Test
  void holdsNoNeedlessElectionInAnHour() {
    Trial hour = optimized(Setup.voters(5).duration(Time.HOUR)).run();
    assertThat(hour.simulatedNanos()).isEqualTo(Time.HOUR);
    assertThat(hour.outages()).isEmpty();
  }

  @Test
  void pruningAsksABareQuorumAndTheRestOnARefusalOrAfterAWait() {
    Rig rig = Rig.boot(new RaftOptimized(), 7, Map.of(), log(1));
    rig.receive(7, new AppendEntries(1, log(1), log(1), 1, 1));
    List<Integer> first = rig.waitForSend().stream().map(Sent::to).toList();
    assertThat(first).hasSize(3).doesNotContain(1, 7);
    Stream<Integer> rest = rig.receive(first.get(0), new Vote(2, false)).stream().map(Sent::to);
    assertThat(Stream.concat(first.stream(), rest)).containsExactlyInAnyOrder(2, 3, 4, 5, 6, 7);

    assertThat(rig.waitForSend()).hasSize(3);
    assertThat(rig.pass(Time.millis(5) - 1)).isEmpty();
    assertThat(rig.pass(1)).hasSize(3);
  }

  @Test
  void literalPruningNeverElects() {
    Trials literal = only("pruning", "literal", failover(5));
    assertThat(literal.outages(3)).hasSize(3).noneMatch(Outage::isFinished);
    assertThat(literal.protocol().warnings()).singleElement().asString().contains("Literal");
  }

  @Test
  void delayedRetryElectsTheNextInLineAndEachDeadOneAheadCostsAStep() {
    Setup.Builder setup = Setup.voters(5).initialLeader(4);
    Trials next = only("delayedRetry", true, setup.faults(crash(ids(4))));
    Trials after = only("delayedRetry", true, setup.faults(crash(ids(4, 5))));
    assertThat(next.outages(200)).allMatch(o -> o.winner() == 5 && o.rounds() == 1);
    assertThat(after.outages(200)).allMatch(o -> o.winner() == 1 && o.rounds() == 1);
    after.with("retryStep", Time.millis(40));
    assertThat(
            mean(after.millis(200, Outage::detectedNanos))
                - mean(next.millis(200, Outage::detectedNanos)))
        .isCloseTo(40, Percentage.withPercentage(2));
  }

  @Test
  void neitherLeasesNorADeadVoterInTheFirstWaveUpsetTheLine() {
    Setup.Builder setup = Setup.voters(5).initialLeader(1).faults(crash(ids(1, 4)));
    Trials leased = optimized(setup).with("preVote", true).with("checkQuorum", true);
    for (Trials trials : List.of(optimized(setup), leased)) {
      assertThat(trials.outages(500)).filteredOn(o -> o.rounds() > 1).hasSizeLessThan(5);
    }
  }

  @Test
  void batchingSavesPacketsOnlyUnderLoad() {
    Trial election = only("batching", true, failover(5)).run();
    assertThat(election.traffic().packets()).isEqualTo(election.traffic().messages());
    Trial busy = only("batching", true, busy()).run();
    assertThat(busy.traffic().packets()).isLessThan(busy.traffic().messages() / 4);
    assertThat(busy.acknowledgedWrites()).isGreaterThan(1_900);
  }

  @Test
  void entriesStandInForAcceleratedHeartbeats() {
    Trial plain = only("heartbeat", Time.millis(25), busy()).run();
    Trial accelerated = only("acceleratedHeartbeat", true, busy()).run();
    long heartbeatsSaved =
        plain.traffic().sent("AppendEntries") - accelerated.traffic().sent("AppendEntries");
    assertThat(heartbeatsSaved).isBetween(14L, 18L);
  }

  private static Setup.Builder busy() {
    var direct = new Workload.Access(Workload.Choice.ANY, List.of(1), "", Distribution.zero());
    return Setup.voters(3)
        .initialLeader(1)
        .workload(Workload.writes(10_000).with(direct))
        .duration(Time.millis(200));
  }

  @Test
  void acceleratesEveryKindOfTimeout() {
    Optimizations fourfold = new Optimizations(Optimizations.Pruning.OFF, 0, 0, 0, true, 4);
    long ms = Time.MILLISECOND;
    for (Distribution time :
        List.of(
            Distribution.constant(100 * ms),
            new Distribution.Uniform(100 * ms, 200 * ms, 10 * ms),
            new Distribution.Normal(100 * ms, 10 * ms),
            new Distribution.Lognormal(100 * ms, 300 * ms),
            new Distribution.Exponential(100 * ms),
            new Distribution.Pareto(100 * ms, 2),
            new Distribution.Empirical(List.of(ms, 8 * ms), List.of(1.0, 2.0)))) {
      for (double share : new double[] {0.1, 0.99}) {
        assertThat(4 * fourfold.accelerate(time).quantileNanos(share))
            .isCloseTo(time.quantileNanos(share), Percentage.withPercentage(0.001));
      }
    }
  }

  @Test
  void warnsOfATimeoutUnderTenRoundTrips() {
    Setup.Builder wan = Setups.onlyLatency(failover(5), Setups.fixed(5));
    assertThat(optimized(wan).protocol().warnings()).singleElement().asString().contains("75ms");
    assertThat(Trials.of(new Raft(), wan).protocol().warnings()).isEmpty();
  }
}
