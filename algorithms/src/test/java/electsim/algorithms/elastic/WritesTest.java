package electsim.algorithms.elastic;

import static electsim.algorithms.Fixtures.stop;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Distribution.zero;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Latencies;
import electsim.algorithms.Trials;
import electsim.algorithms.opensearch.Elasticsearch;
import electsim.algorithms.zen.Zen;
import electsim.core.api.Algorithm;
import electsim.core.model.Demand;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Workload;
import electsim.core.result.RequestFigures;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The write path of the systems that publish one cluster state at a time. */
@ParameterizedClass
@MethodSource("systems")
class WritesTest {
  private static final Workload.Patience PATIENT =
      new Workload.Patience(seconds(60), 0, millis(10), 1000);

  @Parameter(0)
  Algorithm algorithm;

  /** Zen's master stores a state after its followers have. */
  @Parameter(1)
  int syncsInTurn;

  static Stream<Arguments> systems() {
    return Stream.of(
        Arguments.of(Named.of("zen", new Zen()), 2),
        Arguments.of(Named.of("elasticsearch", new Elasticsearch()), 1));
  }

  /** Clients fall into two groups, of which one waits while the other's writes are published. */
  @Test
  void aClosedLoopTakesTwoPublicationsForEachWrite() {
    Workload load = via(1, Workload.of(new Demand.ClosedLoop(40, zero(), 0))).with(PATIENT);
    Host host = Host.of(zero(), constant(seconds(5)));

    RequestFigures seen = run(trio(load).host(host).duration(seconds(2000)));

    assertThat(seen.writes() / 2000.0).isCloseTo(40.0 / (2 * 5 * syncsInTurn), withinPercentage(2));
  }

  @Test
  void largeWritesSaturateTheMastersLink() {
    Workload load = via(1, Workload.of(new Demand.ClosedLoop(20, zero(), 0))).with(PATIENT);
    Network lan = Network.LAN;
    Network narrow =
        new Network(
            lan.latency(), lan.rttNanos(), 0, 1e6, lan.transport(), millis(200), seconds(120));

    RequestFigures seen = run(trio(load.withSize(100_000)).network(narrow).duration(seconds(400)));

    assertThat(seen.writes() / 400.0).isCloseTo(1e6 / (2 * 100_000), withinPercentage(2));
  }

  @Test
  void aNodeWithoutAMasterKeepsAWriteForThirtySeconds() {
    Workload load = via(3, Workload.writes(1)).with(PATIENT);

    RequestFigures brief =
        run(trio(load).faults(stop(KILL, 1, 2).lasting(seconds(20))).duration(seconds(40)));
    RequestFigures lasting =
        run(trio(load).faults(stop(KILL, 1, 2).lasting(seconds(40))).duration(seconds(60)));

    assertThat(brief.failed()).isZero();
    assertThat(Latencies.millis(brief.writeLatencies())[39]).isBetween(19_000.0, 27_000.0);
    assertThat(lasting.failed()).isBetween(10L, 17L);
  }

  private static Workload via(int server, Workload load) {
    return load.with(new Workload.Access(Workload.Choice.ANY, List.of(server), "", null));
  }

  private static Setup.Builder trio(Workload load) {
    return Setup.voters(3).initialLeader(1).workload(load);
  }

  private RequestFigures run(Setup.Builder setup) {
    return Trials.of(algorithm, setup).run().requests();
  }
}
