package electsim.algorithms;

import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Distribution.zero;
import static electsim.core.model.Time.micros;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import electsim.core.api.Algorithm;
import electsim.core.model.Demand;
import electsim.core.model.Demand.Arrivals;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Workload;
import electsim.core.result.RequestFigures;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Every algorithm's throughput and latency, against what queueing theory says they must be. */
@ParameterizedClass
@MethodSource("algorithms")
class QueueingTest {
  private static final int LEADER = 3;
  private static final Workload.Access AT_THE_LEADER =
      new Workload.Access(Workload.Choice.ANY, List.of(LEADER), "", null);
  private static final Workload.Access NEXT_DOOR =
      new Workload.Access(Workload.Choice.ANY, List.of(), "", zero());

  @Parameter Algorithm algorithm;

  static Stream<Named<Algorithm>> algorithms() {
    return ServiceLoader.load(Algorithm.class).stream()
        .map(provider -> Named.of(provider.get().type(), provider.get()));
  }

  @Test
  void aClosedLoopObeysLittlesLaw() {
    Workload load = Workload.of(new Demand.ClosedLoop(8, constant(millis(10)), 0.5));

    RequestFigures seen = run(trio(load).duration(seconds(8)));

    double busyMs =
        seen.writes() * (Latencies.meanMillis(seen.writeLatencies()) + 10)
            + seen.reads() * (Latencies.meanMillis(seen.readLatencies()) + 10);
    assertThat(busyMs / 8000).isCloseTo(8, withinPercentage(1));
    assertThat((double) seen.reads()).isCloseTo((double) seen.writes(), withinPercentage(15));
  }

  @Test
  void belowSaturationEveryRequestSucceedsAtItsFirstTry() {
    Workload load = Workload.of(new Demand.OpenLoop(200, 300, Arrivals.FIXED));

    RequestFigures seen = run(trio(load).duration(seconds(1)));

    assertThat(seen.writes()).isBetween(198L, 202L);
    assertThat(seen.reads()).isBetween(297L, 303L);
    assertThat(seen.writeLatencies().count()).isEqualTo(200);
    assertThat(seen.failed() + seen.retries()).isZero();
  }

  /** Only for reads: a write queues a second time, to be told of its sync. */
  @Test
  void oneServerWithPoissonArrivalsIsAnMd1Queue() {
    double serviceMs = 10;
    double utilisation = 0.5;
    Workload load = Workload.of(new Demand.OpenLoop(0, 50, Arrivals.POISSON)).with(NEXT_DOOR);
    Host host = Host.of(constant(millis(serviceMs)), zero());

    RequestFigures seen = run(Setup.voters(1).host(host).workload(load).duration(seconds(600)));

    double expectedMs = serviceMs * (1 + utilisation / (2 * (1 - utilisation)));
    assertThat(Latencies.meanMillis(seen.readLatencies()))
        .isCloseTo(expectedMs, withinPercentage(2));
  }

  @Test
  void saturatesWhenTheLeaderIsAlwaysProcessing() {
    assumePipelining();
    assumeFalse(algorithm.type().equals("kraft"), "all its clients can wait for one fetch");
    // Only packets cost time, so the messages that share one are handled in the same instant.
    Host host = new Host(constant(micros(500)), 1, zero(), 0, zero());
    Trials trials =
        Trials.of(algorithm, trio(eager(30).with(AT_THE_LEADER)).host(host).duration(seconds(2)));

    long packets =
        trials.trace(1).stream()
            .filter(e -> e instanceof TraceEvent.Delivered d && d.to() == LEADER && e.atNanos() > 0)
            .map(TraceEvent::atNanos)
            .distinct()
            .count();

    double busyMs = (packets + trials.run().acknowledgedWrites()) * 0.5;
    assertThat(busyMs).isCloseTo(2000, withinPercentage(1));
  }

  @Test
  void saturatesWhenTheLeaderIsAlwaysSending() {
    assumePipelining();
    Network lan = Network.LAN;
    Network narrow =
        new Network(
            lan.latency(), lan.rttNanos(), 0, 1e8, lan.transport(), millis(200), seconds(120));
    Workload load = eager(20).withSize(100_000).with(AT_THE_LEADER);

    RequestFigures seen = run(trio(load).network(narrow).duration(seconds(4)));

    assertThat(seen.writes() / 4.0).isCloseTo(1e8 / (2 * 100_000), withinPercentage(2));
  }

  /** A write waits out the sync in progress and then its own, at one node or at two in turn. */
  @Test
  void aSlowDiskCommitsWhatArrivedDuringTheLastSync() {
    assumePipelining();
    Host host = Host.of(zero(), constant(millis(50)));

    RequestFigures seen = run(trio(eager(40).with(AT_THE_LEADER)).host(host).duration(seconds(3)));

    assertThat(Latencies.millis(seen.writeLatencies())[0]).isGreaterThanOrEqualTo(50);
    assertThat(seen.writes() / 3.0).isBetween(40 / 0.2, 40 / 0.05);
  }

  /** A master that publishes one state at a time idles between them: see {@code WritesTest}. */
  private void assumePipelining() {
    assumeFalse(List.of("zen", "opensearch", "elasticsearch").contains(algorithm.type()));
  }

  private static Workload eager(int clients) {
    return Workload.of(new Demand.ClosedLoop(clients, zero(), 0));
  }

  private static Setup.Builder trio(Workload load) {
    return Setup.voters(3).initialLeader(LEADER).workload(load);
  }

  private RequestFigures run(Setup.Builder setup) {
    Trials trials = Trials.of(algorithm, setup);
    if (algorithm.type().equals("kraft")) {
      trials.with("append.linger.ms", 0L); // Its link would be idle while a batch lingers.
    }
    Trial trial = trials.run();
    assertThat(trial.outages()).isEmpty();
    assertThat(trial.violations().any()).isFalse();
    return trial.requests();
  }
}
