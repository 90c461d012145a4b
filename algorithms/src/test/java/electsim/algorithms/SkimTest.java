package electsim.algorithms;

import static electsim.core.model.Time.HOUR;
import static electsim.core.model.Time.MINUTE;
import static electsim.core.model.Time.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.plain.Raft;
import electsim.algorithms.zookeeper.ZooKeeper;
import electsim.core.api.Algorithm;
import electsim.core.engine.Simulator;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target.Word;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Downtime.Reason;
import electsim.core.result.Outage;
import electsim.core.result.Skim;
import electsim.core.result.Spread;
import electsim.core.result.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A trial that skips its quiet time must find what a whole one does. */
class SkimTest {
  private static final long DAY = 24 * HOUR;

  @ParameterizedTest
  @MethodSource("electsim.algorithms.QueueingTest#algorithms")
  void aClusterThatIsSteadilyDownIsSkippedAndCounted(Algorithm algorithm) {
    Fault failover = Fault.stop(How.CRASH, Word.LEADER).startingAt(DAY).lasting(4 * HOUR);
    Fault all = Fault.stop(How.CRASH, Word.ALL).startingAt(9 * DAY).lasting(10 * HOUR);
    Setup.Builder setup = Setup.voters(3).faults(failover, all).duration(Time.LIMIT);

    Skim skim = skims(Trials.of(algorithm, setup), 1, 0).get(0);

    assertThat(skim.simulatedNanos()).isLessThan(3 * HOUR);
    assertThat(skim.downtimes().get(0).reason()).isEqualTo(Reason.FAILOVER);
    assertThat(skim.downtimes().get(0).onsets().fromNanos()).isEqualTo(DAY);
    assertThat(skim.downtimes())
        .filteredOn(down -> down.reason() == Reason.LOST_QUORUM)
        .singleElement()
        .satisfies(down -> assertThat(down.lengthNanos()).isBetween(10 * HOUR, 10 * HOUR + MINUTE));
  }

  @Test
  void backOffsReachTheirCeilingBeforeAJump() {
    Fault apart = Fault.of(new Effect.Partition(List.of(Fixtures.targets(1), Fixtures.targets(2))));
    Fault varied =
        new Fault(apart.effect(), apart.at(), Distribution.uniform(HOUR, 2 * HOUR), null, DAY);
    Trials trials = Trials.of(new ZooKeeper(), Setup.voters(3).faults(varied).duration(3 * HOUR));

    double[] wholeMs = trials.millis(60, Outage::servingNanos);
    List<Skim> skims = skims(trials, 60, 0);

    // Both meet the same faults, so they differ only in the time to recover.
    double skimmedMs = skims.stream().mapToDouble(SkimTest::downMs).average().orElseThrow();
    assertThat(skimmedMs - Fixtures.mean(wholeMs)).isBetween(-8_000.0, 8_000.0);
  }

  @Test
  void aJumpLeavesThePhaseOfTheHeartbeatsToChance() {
    Fault crash = Fault.stop(How.CRASH, Word.LEADER).lasting(MINUTE).recurring(HOUR, 400 * HOUR);
    Setup.Builder setup = Setup.voters(3).faults(crash).duration(400 * HOUR);

    // Followers wait ten seconds from the last ping, and pings are a second apart.
    Skim skim = skims(Trials.of(new ZooKeeper(), setup), 1, 0).get(0);
    double[] skimmedMs =
        skim.downtimes().stream()
            .mapToDouble(d -> Time.toMillis((double) d.lengthNanos()))
            .sorted()
            .toArray();
    Setup.Builder once = Setup.voters(3).faults(Fault.stop(How.CRASH, Word.LEADER));
    double[] wholeMs = Trials.of(new ZooKeeper(), once).millis(400, Outage::servingNanos);
    Arrays.sort(wholeMs);

    assertThat(skimmedMs[300] - skimmedMs[100])
        .isCloseTo(wholeMs[300] - wholeMs[100], withinPercentage(25));
  }

  @Test
  void electionsThatLossCausesAreCountedInTheJumps() {
    Network lossy = Network.of(Network.LAN.latency(), Network.Transport.DATAGRAM).withLoss(0.2);
    Setup.Builder setup = Setup.voters(3).network(lossy);
    Trial whole = Trials.of(new Raft(), setup.duration(4 * HOUR)).run();

    List<Skim> skims = skims(Trials.of(new Raft(), setup.duration(40 * DAY)), 10, 24 * MINUTE);

    double elections =
        skims.stream()
            .flatMap(s -> s.needlessElections().stream())
            .mapToDouble(Spread::amount)
            .sum();
    assertThat(whole.leadership().needlessElections()).isGreaterThan(500);
    assertThat(elections / 2400)
        .isCloseTo((double) whole.leadership().needlessElections(), withinPercentage(15));
    assertThat(skims.stream().mapToDouble(SkimTest::downMs).sum() / 2400)
        .isCloseTo(
            Time.toMillis((double) whole.leadership().unavailableNanos()), withinPercentage(20));
  }

  @Test
  void aFollowerThatMissesAJumpNeedsItsSnapshot() {
    // Node 2 is the quorum when it returns, but only once it has loaded its own data and a
    // snapshot.
    Setup.Builder setup =
        Setup.voters(3)
            .initialLeader(1)
            .faults(
                Fixtures.stop(How.CRASH, 2).lasting(4 * HOUR),
                Fixtures.stop(How.CRASH, 3).startingAt(4 * HOUR + 11 * SECOND))
            .workload(Workload.writes(2))
            .duration(5 * HOUR);
    Trials trials =
        Trials.of(new Etcd(), setup).with("dataSize", 1_000_000_000L).with("snapshot-count", 1000);

    Skim skim = skims(trials, 1, 0).get(0);

    assertThat(skim.simulatedNanos()).isLessThan(2 * HOUR); // Each node misses 6,000 writes.
    assertThat(downMs(skim))
        .isGreaterThan(10_000)
        .isCloseTo(
            Time.toMillis((double) trials.run().requests().outageNanos()), withinPercentage(20));
  }

  @Test
  void aWriteThatTheNextFaultCatchesSaysNothingOfTheJump() {
    Fault crash = Fault.stop(How.CRASH, Word.LEADER).startingAt(DAY).lasting(HOUR);
    Host slowDisk = Host.of(Distribution.zero(), Distribution.constant(Time.millis(100)));
    Setup.Builder setup =
        Setup.voters(3).host(slowDisk).faults(crash).workload(Workload.writes(5)).duration(2 * DAY);

    assertThat(skims(Trials.of(new Raft(), setup), 20, 0))
        .allSatisfy(skim -> assertThat(downMs(skim)).isBetween(100.0, 5_000.0));
  }

  private static List<Skim> skims(Trials trials, int count, long sampleNanos) {
    Simulator simulator = new Simulator(trials.setup(), trials.protocol());
    return LongStream.rangeClosed(1, count)
        .mapToObj(n -> simulator.skim(1, n, sampleNanos))
        .toList();
  }

  private static double downMs(Skim skim) {
    return Time.toMillis(
        skim.downtimes().stream().mapToDouble(down -> down.nanosWithin(0, Time.LIMIT)).sum());
  }
}
