package electsim.algorithms;

import static electsim.algorithms.Fixtures.stop;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Distribution.zero;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.bully.Bully;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.plain.Raft;
import electsim.algorithms.zookeeper.ZooKeeper;
import electsim.core.api.Algorithm;
import electsim.core.engine.Simulator;
import electsim.core.model.Demand;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.model.Workload.Access;
import electsim.core.model.Workload.Choice;
import electsim.core.model.Workload.Patience;
import electsim.core.result.Outage;
import electsim.core.result.RequestFigures;
import electsim.core.result.Slice;
import electsim.core.result.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How clients find a server, and what they make of faults. */
class ClientsTest {
  private static final Network ONE_MS = Network.of(constant(millis(1)), Network.Transport.TCP);
  private static final Workload STEADY = Workload.writes(100);

  @Test
  void aRedirectionCostsARoundTripUnlessClientsRememberTheLeader() {
    assertThat(latencies(new Raft(), via(Choice.ANY, 1))).containsOnly(4);
    assertThat(latencies(new Raft(), via(Choice.ANY, 2))).containsOnly(6);
    assertThat(latencies(new Raft(), via(Choice.LEADER, 2))).containsOnly(4);
  }

  @Test
  void forwardingCostsARoundTripUnlessClientsSeekTheLeader() {
    assertThat(latencies(new ZooKeeper(), via(Choice.ANY, 2))).containsOnly(6);
    assertThat(latencies(new ZooKeeper(), via(Choice.LEADER, 2))).containsOnly(4);
    assertThat(latencies(new Etcd(), via(Choice.ANY))).containsOnly(4, 6);
  }

  @Test
  void aSiteAddsItsRoundTrip() {
    Setup.Builder far =
        Setup.of(List.of(new Member(1, "east", Member.Role.VOTER, Host.INSTANT)))
            .network(ONE_MS.withRtt(Map.of("east", Map.of("west", millis(70)))))
            .workload(STEADY.with(new Access(Choice.ANY, List.of(), "west", constant(millis(2)))))
            .duration(seconds(1));

    assertThat(Latencies.millis(requests(new Raft(), far).writeLatencies())).containsOnly(74);
  }

  @Test
  void anOutageShowsInLatencyAndInTheTimeline() {
    Setup.Builder setup = trio(STEADY).faults(stop(How.KILL, 1)).duration(seconds(4));
    Trial trial = Trials.of(new Etcd(), setup).run();
    long servingNanos = trial.outages().get(0).servingNanos();
    RequestFigures seen = trial.requests();

    assertThat(seen.outageNanos()).isBetween(servingNanos - millis(10), servingNanos + millis(20));
    assertThat(seen.writeLatencies().count()).isEqualTo(400);
    assertThat(seen.failed()).isZero();
    assertThat(Latencies.millis(seen.writeLatencies())[399]).isGreaterThan(servingNanos / 1e6 - 10);
    assertThat(seen.timeline().subList(1, 40)).allMatch(slice -> slice.writes() == 0);
    assertThat(seen.timeline().stream().mapToLong(Slice::writes).sum()).isEqualTo(seen.writes());
  }

  @Test
  void aKilledServerIsNoticedAtOnceAndASilentOneAtTheTimeout() {
    RequestFigures killed = requests(new Etcd(), trio(STEADY).faults(stop(How.KILL, 2)));
    RequestFigures silent = requests(new Etcd(), trio(STEADY).faults(stop(How.CRASH, 2)));

    assertThat(Latencies.millis(killed.writeLatencies())[299]).isLessThan(30);
    assertThat(Latencies.millis(silent.writeLatencies())[299]).isBetween(1000.0, 1030.0);
    assertThat(silent.retries()).as("a third of one timeout's writes").isBetween(20L, 45L);
  }

  @Test
  void aServerThatComesBackIsUsedAgain() {
    Fault away = stop(How.CRASH, 1).lasting(seconds(2));
    Setup.Builder setup = trio(via(Choice.ANY, 1, 2)).faults(away, stop(How.KILL, 2));

    assertThat(requests(new Bully(), setup.duration(seconds(6))).failed()).isZero();
  }

  @Test
  void failedRequestsRankAboveAllAndAnEndlessOutageIsUnfinished() {
    Workload hasty = STEADY.with(new Patience(millis(100), 2, millis(10), 1000));
    Fault majority = stop(How.KILL, 1, 2).startingAt(seconds(1));

    RequestFigures seen = requests(new Raft(), trio(hasty).faults(majority));

    assertThat(seen.writeLatencies().count()).isEqualTo(300);
    assertThat(seen.writeLatencies().unfinished()).isBetween(200L, 201L);
    assertThat(seen.retries()).isEqualTo(2 * seen.failed());
    assertThat(seen.outageNanos()).isEqualTo(Outage.UNFINISHED);
  }

  @Test
  void waitingForAnEndlessOutageCostsLittle() {
    Setup.Builder setup = trio(STEADY).faults(stop(How.KILL, 1, 2, 3));

    assertThat(Trials.of(new Raft(), setup).run().events())
        .as("30,000 writes in the five minutes of grace, at 31 attempts each, would be millions")
        .isLessThan(500_000);
  }

  @Test
  void requestsOpenAtTheEndAreFollowedToTheirOwn() {
    Fault late = stop(How.PAUSE, 1, 2, 3).startingAt(millis(2900)).lasting(seconds(2));

    RequestFigures seen = requests(new ZooKeeper(), trio(STEADY).faults(late));

    assertThat(seen.failed()).isZero();
    assertThat(Arrays.stream(Latencies.millis(seen.writeLatencies())).filter(ms -> ms > 1900))
        .hasSizeBetween(10, 11);
  }

  @Test
  void overloadIsShedAndTheServerKeepsItsRate() {
    Workload flood = Workload.writes(5000).with(new Patience(seconds(1), 0, millis(10), 100));
    Host slow = Host.of(constant(millis(1)), zero());

    RequestFigures seen =
        requests(new Raft(), Setup.voters(1).host(slow).workload(flood).duration(seconds(2)));

    assertThat(seen.writes()).isCloseTo(2000, withinPercentage(1));
    assertThat(seen.failed()).isCloseTo(8000, withinPercentage(1));
  }

  @Test
  void aFrozenServerBuffersOnlySoManyRequests() {
    Workload load = Workload.writes(1000).with(new Patience(millis(10), 0, millis(10), 50));
    Fault frozen = stop(How.PAUSE, 1).lasting(seconds(2));
    Setup.Builder setup =
        Setup.voters(1).host(Host.of(constant(millis(0.5)), zero())).workload(load).faults(frozen);

    RequestFigures seen = requests(new Raft(), setup.duration(seconds(3)));

    assertThat(seen.outageNanos()).as("50 stale requests, not 2,000").isLessThan(millis(2060));
  }

  @Test
  void theDefaultWriterReachesBothSidesOfASplitBrain() {
    Fault split =
        Fault.of(new Effect.Partition(List.of(List.of(new Target.Id(1), new Target.Id(2)))));
    Setup.Builder setup =
        Setup.voters(5).initialLeader(1).workload(STEADY).faults(split.lasting(seconds(2)));

    assertThat(Trials.of(new Raft(), setup.stopWhenRecovered(true)).with("quorum", 2).run(10))
        .allMatch(trial -> trial.violations().lostWrites());
  }

  @Test
  void readsAloneNeedNoFreshWrite() {
    Workload reads = Workload.of(new Demand.OpenLoop(0, 100, Demand.Arrivals.POISSON));
    Setup.Builder setup = trio(reads).duration(0).stopWhenRecovered(true).faults(stop(How.KILL, 1));

    assertThat(Trials.of(new Raft(), setup).run().recovered()).isTrue();
  }

  @Test
  void aTrialDoesNotDependOnTheOneBefore() {
    Trials trials = Trials.of(new Etcd(), trio(STEADY).faults(stop(How.CRASH, 1)));

    assertThat(new Simulator(trials.setup(), trials.protocol()).run(1, 3).requests())
        .isEqualTo(trials.run(3).get(2).requests());
  }

  private static Workload via(Choice choice, Integer... servers) {
    return STEADY.with(new Access(choice, List.of(servers), "", null));
  }

  private static Setup.Builder trio(Workload load) {
    return Setup.voters(3)
        .initialLeader(1)
        .network(ONE_MS)
        .host(Host.INSTANT)
        .workload(load)
        .duration(seconds(3));
  }

  private static RequestFigures requests(Algorithm algorithm, Setup.Builder setup) {
    return Trials.of(algorithm, setup).run().requests();
  }

  private static double[] latencies(Algorithm algorithm, Workload load) {
    return Latencies.millis(requests(algorithm, trio(load)).writeLatencies());
  }
}
