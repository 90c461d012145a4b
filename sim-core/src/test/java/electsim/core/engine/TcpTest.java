package electsim.core.engine;

import static electsim.core.Stage.network;
import static electsim.core.Stage.node;
import static electsim.core.Stage.time;
import static electsim.core.Stage.trio;
import static electsim.core.Stage.word;
import static electsim.core.model.Network.Transport.TCP;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.core.Stage;
import electsim.core.api.PeerLinks;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Effect.Cut.Scope;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Network;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TCP and the standing links as a protocol feels them. The times are those measured on Linux. */
class TcpTest {
  private static final PeerLinks KEPT_ALIVE =
      PeerLinks.of(seconds(5), seconds(2)).withKeepAlive(seconds(5) / 3);

  private final Stage stage = new Stage();

  /** Node 1 sends node 2 messages that are numbered from zero. */
  private void stream(int count, double everyMillis) {
    IntStream.range(0, count)
        .forEach(i -> stage.at(i * everyMillis, 1, c -> c.send(2, word("" + i))));
  }

  /** When each message was delivered, in ms. */
  private List<Double> arrivals(Setup.Builder setup, long trial) {
    List<Double> millis = new ArrayList<>();
    new Simulator(setup.build(), stage)
        .trace(
            1,
            trial,
            event -> {
              if (event instanceof TraceEvent.Delivered) {
                millis.add(event.atNanos() / 1e6);
              }
            });
    return millis;
  }

  private double meanFirstArrival(Setup.Builder setup) {
    return LongStream.range(0, 50)
        .mapToDouble(t -> arrivals(setup, t).get(0))
        .average()
        .orElseThrow();
  }

  private static Fault cut(int from, int to, Scope scope) {
    return Fault.of(new Effect.Cut(List.of(node(from)), List.of(node(to)), 1, scope));
  }

  @ParameterizedTest
  @CsvSource({"0.1, 210", "0.3, 420", "0.6, 840", "1, 1660", "2, 3330", "4, 6700", "8, 13400"})
  void aLoneSegmentGoesAgainAsOnLinux(double cutSeconds, double measuredMillis) {
    stream(1, 0);
    assertThat(meanFirstArrival(trio().faults(Fault.isolate(node(2)).lasting(seconds(cutSeconds)))))
        .isCloseTo(measuredMillis, withinPercentage(2));
  }

  @ParameterizedTest
  @CsvSource({"0.5, 1", "1.5, 2", "4.5, 5", "5.5, 7", "8, 11", "12, 19"})
  void aSynHasAScheduleOfItsOwn(double cutSeconds, double nominalSeconds) {
    stage.onBoot(2, c -> c.listen(0, stage.handler(c, connection -> {})));
    stage.at(0, 1, c -> c.connect(2, 0, seconds(30), stage.handler(c, to -> to.send(word("")))));
    // The kernel's timers are late by a few per cent.
    assertThat(meanFirstArrival(trio().faults(Fault.isolate(node(2)).lasting(seconds(cutSeconds)))))
        .isBetween(1_000 * nominalSeconds, 1_040 * nominalSeconds);
  }

  @Test
  void waitsStopGrowingAtTheMaximum() {
    stream(1, 0);
    Network capped = new Network(time(1), Map.of(), 0, 0, TCP, millis(200), millis(500));
    Setup.Builder setup =
        trio().network(capped).faults(Fault.isolate(node(2)).lasting(seconds(20)));
    assertThat(arrivals(setup, 1).get(0)).isBetween(20_000.0, 20_540.0);
  }

  @Test
  void theTimeoutFollowsTheRoundTrip() {
    stream(1, 0);
    Setup.Builder far =
        trio()
            .network(Network.of(time(150), TCP))
            .faults(Fault.isolate(node(2)).lasting(millis(1)));
    assertThat(arrivals(far, 1).get(0)).isBetween(300 + 200 + 150.0, 300 + 232 + 150.0);
  }

  @Test
  void theNextMessageHasALostOneRepairedWithinARoundTrip() {
    stream(2, 100);
    assertThat(arrivals(trio().faults(Fault.isolate(node(2)).lasting(millis(1))), 1))
        .containsExactly(103.0, 103.0);
  }

  @Test
  void aProbeRepairsALostTailLongBeforeTheTimeout() {
    stream(2, 1);
    assertThat(arrivals(trio().faults(Fault.isolate(node(2)).lasting(millis(2))), 1))
        .hasSize(2)
        .allMatch(millis -> millis < 20);
  }

  /**
   * A capture shows three heartbeats, and then only their retransmissions until one is answered.
   */
  @Test
  void withoutAcknowledgementsASenderStopsAtItsTimeout() {
    stream(30, 100);
    List<Double> arrivals =
        arrivals(trio().faults(cut(2, 1, Scope.ONE_WAY).lasting(seconds(3))), 1);
    assertThat(arrivals).startsWith(1.0, 101.0, 201.0).hasSize(30);
    assertThat(arrivals.get(3)).isCloseTo(3_130, withinPercentage(3));
  }

  @Test
  void aCutOfMessagesSparesAcknowledgementsAndHoldsNothingBack() {
    stream(30, 100);
    assertThat(arrivals(trio().faults(cut(2, 1, Scope.MESSAGES)), 1)).hasSize(30).endsWith(2_901.0);
    assertThat(arrivals(trio().faults(cut(1, 2, Scope.MESSAGES).lasting(millis(2_750))), 1))
        .containsExactly(2_801.0, 2_901.0);
  }

  @Test
  void aCleanPathCostsOneEventAMessageEvenWithKeepAlivesAndFaultsElsewhere() {
    stage.peerLinks(KEPT_ALIVE);
    long idleEvents = stage.run(trio()).events();
    stream(100, 100);
    // Each has a cue, too.
    assertThat(stage.run(trio()).events()).isEqualTo(200).isEqualTo(idleEvents + 200);

    stage.peerLinks(PeerLinks.of(seconds(5), seconds(1)));
    assertThat(stage.run(trio().faults(Fault.isolate(node(3)))).events()).isEqualTo(200);
  }

  @Test
  void aPathThatIsOnlySlowIsNeverGivenUp() {
    stage.peerLinks(PeerLinks.of(seconds(1), seconds(1)));
    stream(50, 100);
    Fault slow = Fault.of(new Effect.SlowNetwork(List.of(node(2)), time(1_500), 0));
    assertThat(arrivals(trio().faults(slow), 1)).hasSize(50).startsWith(1_500.0);
  }

  @Test
  void norIsOneThatIsBusyWithALargeMessage() {
    stage.at(0, 1, c -> c.send(2, new Stage.Word("large", 800_000)));
    Network narrow = new Network(time(1), Map.of(), 1e-12, 1e5, TCP, millis(200), seconds(120));
    for (PeerLinks links : List.of(PeerLinks.of(seconds(1), seconds(1)), KEPT_ALIVE)) {
      assertThat(stage.peerLinks(links).hear(trio().network(narrow)))
          .singleElement()
          .asString()
          .matches("8\\.00\\d+s 2: large");
    }
  }

  @Test
  void aHealedPathBecomesCheapAgain() {
    stage.peerLinks(KEPT_ALIVE);
    Fault cut = Fault.isolate(node(2)).lasting(seconds(3));
    assertThat(stage.run(trio().faults(cut).duration(Time.HOUR)).events())
        .isEqualTo(stage.run(trio().faults(cut).duration(2 * Time.MINUTE)).events());
  }

  private boolean isConnectedAfter(double millis, Fault fault, long trial) {
    boolean[] connected = {false};
    Stage asking =
        new Stage().peerLinks(KEPT_ALIVE).at(millis, 1, c -> connected[0] = c.isConnected(2));
    new Simulator(trio().faults(fault).build(), asking).run(1, trial);
    return connected[0];
  }

  @Test
  void anIdleStreamDiesFiveSecondsAfterItsLastKeepAlive() {
    for (Fault silence :
        List.of(
            Fault.isolate(node(2)),
            Fault.stop(How.PAUSE, node(2)),
            Fault.stop(How.CRASH, node(2)))) {
      assertThat(LongStream.range(0, 40)).allMatch(t -> isConnectedAfter(3_300, silence, t));
      assertThat(LongStream.range(0, 40).filter(t -> isConnectedAfter(4_170, silence, t)).count())
          .isBetween(12L, 28L);
      assertThat(LongStream.range(0, 40)).noneMatch(t -> isConnectedAfter(5_001, silence, t));
    }
    assertThat(isConnectedAfter(1, Fault.stop(How.KILL, node(2)), 1)).isFalse();
  }

  @Test
  void aStreamIsBackWithTheNextSynAfterACutAndAtOnceAfterAPause() {
    Fault cut = Fault.isolate(node(2)).lasting(seconds(10));
    assertThat(LongStream.range(0, 40).filter(t -> isConnectedAfter(10_500, cut, t)).count())
        .isBetween(10L, 30L);
    assertThat(LongStream.range(0, 40)).allMatch(t -> isConnectedAfter(11_050, cut, t));
    Fault pause = Fault.stop(How.PAUSE, node(2)).lasting(seconds(12));
    assertThat(LongStream.range(0, 40)).allMatch(t -> isConnectedAfter(12_010, pause, t));
  }

  @Property(seed = "1", tries = 100)
  void whateverIsLostEveryMessageArrivesOnceAndInOrder(@ForAll long seed) {
    Rng rng = new Rng(seed);
    Stage talker = new Stage();
    talker.peerLinks(
        rng.chance(0.5)
            ? PeerLinks.of(Time.HOUR, seconds(1))
            : PeerLinks.of(Time.HOUR, seconds(1)).sharingPackets());
    long spread = 1L << rng.nextInt(12);
    double millis = 0;
    for (int i = 0; i < 200; i++) {
      Stage.Word word = new Stage.Word("" + i, 100 + rng.below(1L << rng.nextInt(16)));
      millis += rng.chance(0.3) ? 0 : rng.below(spread) / 10.0;
      talker.at(millis, 1, c -> c.send(2, word));
    }
    Distribution latency = Distribution.uniform(0, Time.MILLISECOND << rng.nextInt(9));
    double bandwidth = rng.chance(0.5) ? 0 : 1e5;
    Network network =
        new Network(
            latency,
            Map.of(),
            rng.chance(0.3) ? 0 : 0.3 * rng.nextDouble(),
            bandwidth,
            TCP,
            millis(200),
            seconds(120));
    Fault cut =
        cut(2, 1, rng.chance(0.5) ? Scope.BOTH_WAYS : Scope.ONE_WAY)
            .startingAt(rng.below(millis(millis) + 1))
            .lasting(1 + rng.below(seconds(5)));

    assertThat(talker.hear(trio().network(network).faults(cut).duration(Time.HOUR)))
        .map(line -> Integer.valueOf(line.substring(line.indexOf(": ") + 2)))
        .containsExactlyElementsOf(IntStream.range(0, 200).boxed().toList());
  }
}
