package electsim.algorithms.zookeeper.session;

import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.Latencies;
import electsim.algorithms.Trials;
import electsim.algorithms.zookeeper.ZooKeeper;
import electsim.algorithms.zookeeper.ZooKeeperOptimized;
import electsim.algorithms.zookeeper.session.ClientPacket.Connect;
import electsim.algorithms.zookeeper.session.ClientPacket.Connected;
import electsim.algorithms.zookeeper.session.ClientPacket.Created;
import electsim.algorithms.zookeeper.session.Probe.Event;
import electsim.core.api.Algorithm;
import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.SessionFigures;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The rules of {@code ClientCnxn}, {@code SessionTrackerImpl} and {@code DataTree} in 3.9, on three
 * servers that are 1 ms from each other and from the clients. Server 1 leads.
 */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class SessionsTest {
  private static final String LOCK = "/lock";

  @Parameter boolean optimized;

  @Test
  void theTimeoutIsHeldBetweenTwoAndTwentyTicks() {
    List<Probe> probes = List.of(new Probe(1), new Probe(7), new Probe(100));

    run(trio(1), probes.toArray(Probe[]::new));

    assertThat(probes)
        .map(probe -> ((Connected) probe.all("Connected").get(0).packet()).timeoutNanos())
        .containsExactly(seconds(4), seconds(7), seconds(40));
  }

  @Test
  void pingsEveryThirdOfTheTimeoutKeepASessionAliveOnAnyServer() {
    Probe onLeader = new Probe(6, 1);
    Probe onFollower = new Probe(6, 2);

    assertThat(expiries(run(trio(60), onLeader, onFollower))).isEmpty();

    assertThat(gaps(onFollower.times("Pong"))).hasSize(29).containsOnly(2000);
  }

  @Test
  void leavesASilentServerAfterTwoThirdsAndGivesUpAfterFourThirds() {
    Probe probe = new Probe(30, 2, 3);

    run(trio(60).faults(stop(How.CRASH, 2, 3)), probe);

    double heardMs = probe.times("Connected")[0];
    assertThat(probe.times("disconnected")[0] - heardMs).isCloseTo(20_000, within(0.01));
    assertThat(gaps(probe.times("dial"))[1]).as("T / 2, and sleeps").isBetween(16_000.0, 17_000.0);
    assertThat(probe.times("gave up")[0] - heardMs).isBetween(40_000.0, 53_000.0);
  }

  @Test
  void sleepsBeforeEachAttemptAndASecondMoreAtEachRound() {
    Probe probe = new Probe(40);

    run(trio(45).faults(stop(How.KILL, 1, 2, 3)), probe);

    List<Event> dials = probe.all("dial");
    double[] closes = probe.times("closed");
    assertThat(dials).hasSizeGreaterThan(40);
    for (int i = 1; i < dials.size(); i++) {
      double roundMs = i % 3 == 0 ? 1000 : 0;
      assertThat(dials.get(i).millis() - closes[i - 1]).isBetween(roundMs, roundMs + 1000);
      assertThat(dials.get(i).server()).isEqualTo(dials.get(i % 3).server());
    }
    assertThat(dials.subList(0, 3)).map(Event::server).containsExactlyInAnyOrder(1, 2, 3);
    assertThat(Arrays.stream(gaps(probe.times("dial"))).average().orElseThrow())
        .isCloseTo(500 + 1000 / 3.0, within(100.0));
  }

  @Test
  void aFailoverDisconnectsEveryClientAndResumingOnALearnerCostsARoundTrip() {
    Probe[] probes = {new Probe(10, 2), new Probe(10, 3)};

    List<TraceEvent> trace = run(trio(20).faults(stop(How.KILL, 1)), probes);

    assertThat(expiries(trace)).isEmpty();
    assertThat(probes).allMatch(probe -> probe.times("disconnected")[0] < 5);
    assertThat(probes)
        .extracting(probe -> Math.round(last(probe.times("Connected")) - last(probe.times("dial"))))
        .containsExactlyInAnyOrder(4L, 6L);
  }

  /** The third server cannot serve alone, but accepts connections, and so is heard from. */
  @Test
  void sessionsOutliveALongLossOfQuorum() {
    Probe probe = new Probe(10);

    run(trio(100).faults(stop(How.KILL, 1, 2).lasting(seconds(60))), probe);

    assertThat(probe.all("gave up")).isEmpty();
    assertThat(probe.times("Connected")).hasSize(2);
    assertThat(probe.times("Connected")[1]).isGreaterThan(60_000);
  }

  @Test
  void theLeaderExpiresASessionAtTheFirstTickAfterItsTimeoutAndDeletesItsNodes() {
    Probe holder = new Probe(6, 2).at(-0.9, client -> client.create(LOCK));
    Probe watcher = new Probe(6, 3).at(-0.5, client -> client.getData(LOCK));
    watcher.at(15, client -> client.getData(LOCK));

    List<TraceEvent> trace = run(trio(20).faults(stop(How.CRASH, 2)), holder, watcher);

    assertThat(expiries(trace)).singleElement().matches(note -> note.node() == 1);
    double expiredMs = Time.toMillis((double) expiries(trace).get(0).atNanos());
    assertThat(expiredMs).isBetween(5000.0, 8000.0);
    assertThat(watcher.times("WatchEvent")[0] - expiredMs)
        .as("proposed, acknowledged, committed and told")
        .isBetween(3.99, 5.0);
    assertThat(watcher.reads.get(0).owner()).isEqualTo(holder.client.session());
    assertThat(watcher.reads.get(1)).isNull();
  }

  @Test
  void aNewLeaderGivesEverySessionItsWholeTimeoutAfresh() {
    Probe lost = new Probe(20, 1);

    List<TraceEvent> trace = run(trio(60).faults(stop(How.CRASH, 1)), lost);

    long servingNanos =
        trace.stream()
            .filter(
                e -> e instanceof TraceEvent.ServingChanged change && !change.leaders().isEmpty())
            .mapToLong(TraceEvent::atNanos)
            .max()
            .orElseThrow();
    assertThat(servingNanos).isGreaterThan(seconds(1));
    assertThat(expiries(trace).get(0).atNanos() - servingNanos).isBetween(seconds(20), seconds(22));
  }

  @Test
  void aClientLearnsOfAnExpiryWhenItReconnects() {
    Probe probe = new Probe(4, 2);

    run(trio(60).faults(cutOff(2).lasting(seconds(12))), probe);

    assertThat(probe.times("Expired")).hasSize(1);
    assertThat(probe.times("gave up")[0]).isGreaterThan(12_000);
  }

  @Test
  void aPendingWriteIsNotSentAgainAndMayHaveCommitted() {
    Probe probe = new Probe(10, 2).at(1, client -> client.create(LOCK));
    probe.at(15, client -> client.getData(LOCK));
    Fault beforeTheReply = stop(How.KILL, 2).startingAt(millis(1002.5)).lasting(seconds(1));

    run(trio(20).faults(beforeTheReply), probe);

    assertThat(probe.all("Created")).isEmpty();
    assertThat(probe.reads.get(0).owner()).isEqualTo(probe.client.session());
  }

  @Test
  void aReadWaitsBehindItsClientsWriteAndOnlyOneClientGetsALock() {
    Probe first = new Probe(10, 2).at(1, client -> client.create(LOCK));
    first.at(1, client -> client.getData(LOCK));
    Probe second = new Probe(10, 3).at(2, client -> client.create(LOCK));

    run(trio(3), first, second);

    assertThat(first.reads.get(0).owner()).isEqualTo(first.client.session());
    assertThat(((Created) second.all("Created").get(0).packet()).succeeded()).isFalse();
  }

  @Test
  void aWatchFiresOnceAndBeforeAnyReplyThatShowsTheChange() {
    Probe probe = new Probe(10, 2).at(1, client -> client.getData(DataTree.DATA));
    probe.at(2, client -> client.getData(DataTree.DATA));

    run(trio(4).workload(Workload.writes(10)), probe);

    assertThat(probe.events)
        .map(Event::what)
        .containsExactly("dial", "Connected", "Data", "WatchEvent", "Data", "WatchEvent");
  }

  @Test
  void aRenewedWatchFiresAtOnceOnlyIfItsNodeChangedMeanwhile() {
    Probe holder = new Probe(30, 3).at(-0.9, client -> client.create(LOCK));
    Probe changed = new Probe(30, 2).at(-0.0021, client -> client.getData(DataTree.DATA));
    Probe unchanged = new Probe(30, 2).at(-0.5, client -> client.getData(LOCK));
    Fault restart = stop(How.KILL, 2).lasting(seconds(2));

    run(trio(10).workload(Workload.writes(2)).faults(restart), holder, changed, unchanged);

    assertThat(changed.times("WatchEvent")[0] - changed.times("Connected")[1])
        .isCloseTo(2, within(0.01));
    assertThat(unchanged.times("Connected")).hasSize(2);
    assertThat(unchanged.all("WatchEvent")).isEmpty();
  }

  @Test
  void aRenewedWatchStillFiresLater() {
    Probe holder = new Probe(10, 1).at(-0.9, client -> client.create(LOCK));
    Probe watcher = new Probe(10, 2, 3).at(-0.5, client -> client.getData(LOCK));

    run(trio(20).faults(stop(How.KILL, 1)), holder, watcher);

    assertThat(watcher.times("WatchEvent")[0]).isBetween(10_000.0, 13_000.0);
  }

  @Test
  void aServerThatIsCutOffAnswersWithStaleData() {
    Probe stale = new Probe(30, 2).at(1, client -> client.getData(DataTree.DATA));
    Probe fresh = new Probe(30, 3).at(0.9, client -> client.getData(DataTree.DATA));

    run(trio(2).workload(Workload.writes(50)).faults(cutOff(2)), stale, fresh);

    assertThat(stale.reads.get(0).modifiedZxid()).isLessThan(fresh.reads.get(0).modifiedZxid());
  }

  @Test
  void aServerHangsUpOnAClientThatHasSeenMore() {
    Probe probe = new Probe(10, 1);
    List<String> heard = new ArrayList<>();
    for (long zxid : new long[] {2L << 32, 1L << 32}) {
      probe.at(1, unused -> probe.connect(2, caller(zxid, heard)));
    }

    run(trio(2), probe);

    assertThat(heard).containsExactly("hung up on epoch 2", "Connected to epoch 1");
  }

  @Test
  void aLockHolderWhoseSessionExpiredTakesItsLockAgain() {
    Workload holders = Workload.of(new Workload.Sessions(30, seconds(4), false));
    Setup.Builder setup =
        trio(40).workload(holders).faults(stop(How.CRASH, 1, 2, 3).lasting(seconds(10)));

    SessionFigures seen = Trials.of(algorithm(), setup).run().sessions();

    assertThat(seen.expired()).isEqualTo(30);
    assertThat(seen.unharmed()).isZero();
    assertThat(Latencies.millis(seen.lockGaps())).hasSize(30);
    assertThat(Latencies.millis(seen.lockGaps())[0])
        .as("after the fresh timeout")
        .isGreaterThan(6000);
    assertThat(seen.lockGaps().unfinished()).isZero();
  }

  @Test
  void aTrialWithoutADurationWaitsForClientsToNotice() {
    Workload holders = Workload.of(new Workload.Sessions(30, seconds(40), false));
    Setup.Builder setup = trio(0).workload(holders).faults(stop(How.CRASH, 1));

    SessionFigures seen = Trials.of(algorithm(), setup).run().sessions();

    assertThat(seen.disconnections().count()).isEqualTo(30);
    assertThat(seen.unharmed()).isEqualTo(30);
  }

  private static Connection.Handler caller(long lastZxid, List<String> heard) {
    return new Connection.Handler() {
      @Override
      public void onOpen(Connection connection) {
        connection.send(new Connect(ClientPacket.NO_SESSION, seconds(10), lastZxid));
      }

      @Override
      public void onMessage(Connection connection, Message message) {
        heard.add(message.getClass().getSimpleName() + " to epoch " + (lastZxid >> 32));
      }

      @Override
      public void onClose(Connection connection, Connection.End end) {
        heard.add("hung up on epoch " + (lastZxid >> 32));
      }
    };
  }

  private Algorithm algorithm() {
    return optimized ? new ZooKeeperOptimized() : new ZooKeeper();
  }

  private List<TraceEvent> run(Setup.Builder setup, Probe... probes) {
    return Probed.run(algorithm(), setup, probes);
  }

  private static Setup.Builder trio(int durationSeconds) {
    return Setup.voters(3)
        .initialLeader(1)
        .network(Network.of(constant(millis(1)), Network.Transport.TCP))
        .host(Host.INSTANT)
        .duration(seconds(durationSeconds));
  }

  private static Fault stop(How how, int... ids) {
    return Fault.of(
        new Effect.Stop(how, Arrays.stream(ids).<Target>mapToObj(Target.Id::new).toList()));
  }

  private static Fault cutOff(int id) {
    return Fault.of(new Effect.Partition(List.of(List.of(new Target.Id(id)))));
  }

  private static List<TraceEvent.Noted> expiries(List<TraceEvent> trace) {
    return trace.stream()
        .filter(e -> e instanceof TraceEvent.Noted note && note.text().startsWith("expires"))
        .map(TraceEvent.Noted.class::cast)
        .toList();
  }

  private static double[] gaps(double[] millis) {
    double[] gaps = new double[millis.length - 1];
    Arrays.setAll(gaps, i -> Math.rint(millis[i + 1] - millis[i]));
    return gaps;
  }

  private static double last(double[] values) {
    return values[values.length - 1];
  }
}
