package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.raft.Setups.between;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.hashicorp.Consul;
import electsim.algorithms.raft.optimized.RaftOptimized;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A constructed start must fail over as a cluster does that has been running for a while. */
class StableStartTest {
  private static final int TRIALS = 1_500;

  static Stream<Arguments> clusters() {
    Network wan = Network.of(between(60, 70), Network.Transport.TCP);
    Network lossy = Network.of(between(1, 2), Network.Transport.DATAGRAM).withLoss(0.2);
    return Stream.of(
        Arguments.of(new Raft(), Map.of(), Network.LAN),
        Arguments.of(new Raft(), Map.of(), wan),
        Arguments.of(new RaftOptimized(), Map.of(), Network.LAN),
        Arguments.of(new Etcd(), Map.of(), Network.LAN),
        Arguments.of(new Etcd(), Map.of(), wan),
        Arguments.of(new Etcd(), Map.of(), lossy),
        Arguments.of(new Consul(), Map.of("raft_multiplier", 1), wan));
  }

  @ParameterizedTest
  @MethodSource("clusters")
  void detectsAsALongSettledClusterDoes(
      Algorithm algorithm, Map<String, Object> settings, Network network) {
    Fault now = Setups.crash(Target.Word.LEADER);
    double[] constructed = detection(algorithm, settings, network, now);
    double scaleMillis = mean(constructed);
    Fault later =
        new Fault(
            now.effect(), between(2 * scaleMillis, 3 * scaleMillis), null, null, Fault.FOR_EVER);
    double[] settled = detection(algorithm, settings, network, later);
    double variance =
        mean(Arrays.stream(constructed).map(ms -> ms * ms).toArray()) - scaleMillis * scaleMillis;
    assertThat(scaleMillis).isCloseTo(mean(settled), within(4 * Math.sqrt(2 * variance / TRIALS)));
  }

  private static double[] detection(
      Algorithm algorithm, Map<String, Object> settings, Network network, Fault fault) {
    Trials trials = Trials.of(algorithm, Setup.voters(3).network(network).faults(fault));
    settings.forEach(trials::with);
    return trials.millis(TRIALS, Outage::detectedNanos);
  }

  @Test
  void keepsItsLeaderWhereOneWayTakesLongerThanTheTimeout() {
    Setup.Builder far =
        Setups.onlyLatency(Setup.voters(3), Setups.fixed(2500)).duration(Time.seconds(10));
    List<Trials> all =
        List.of(Trials.of(new Raft(), far).with("checkQuorum", true), Trials.of(new Etcd(), far));
    assertThat(all).allMatch(trials -> trials.outages(10).isEmpty());
  }

  @Test
  void keepsItsLeaderWhereAnswersTakeNoTime() {
    Setup.Builder instant =
        Setups.onlyLatency(Setup.voters(3), Setups.fixed(0)).duration(Time.millis(300));
    assertThat(Trials.of(new Etcd(), instant).outages(100)).isEmpty();
    assertThat(Trials.of(new Raft(), instant).with("checkQuorum", true).outages(100)).isEmpty();
  }

  @Test
  void aLeaderThatLivesEvensOutUnevenLogs() {
    Fault later = Fault.stop(Effect.How.KILL, Target.Word.LEADER).startingAt(Time.millis(200));
    Setup.Builder setup = Setup.voters(5).unevenLogs(true).faults(later);
    Trials trials = Trials.of(new Raft(), setup);
    assertThat(trials.run(50)).allMatch(trial -> trial.traffic().sent("AppendRejected") == 0);
    assertThat(Trials.of(new Raft(), Setups.failover(5).unevenLogs(true)).run(50))
        .allMatch(trial -> trial.traffic().sent("AppendRejected") > 0);
  }
}
