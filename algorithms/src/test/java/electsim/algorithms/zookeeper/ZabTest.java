package electsim.algorithms.zookeeper;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.median;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.notes;
import static electsim.algorithms.zookeeper.Ensembles.sent;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.Trials;
import electsim.algorithms.zookeeper.Packet.Ack;
import electsim.algorithms.zookeeper.Packet.AckEpoch;
import electsim.algorithms.zookeeper.Packet.LeaderInfo;
import electsim.algorithms.zookeeper.Packet.Trunc;
import electsim.core.api.Log;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Traffic;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Sent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of {@code Leader}, {@code Learner} and {@code LearnerHandler}. */
class ZabTest {
  @Test
  void eachLeaderHasTheNextEpoch() {
    Setup.Builder setup = ensemble(5).faults(kill(5), kill(4).startingAt(Time.seconds(2)));

    assertThat(sent(zookeeper(setup).trace(1), LeaderInfo.class))
        .extracting(sent -> ((LeaderInfo) sent.message()).epoch())
        .containsExactly(2L, 2L, 2L, 3L, 3L);
  }

  @Test
  void aServerThatHoldsUncommittedWritesIsTruncated() {
    // The leader dies with the longest log, and reports its log each time that it returns.
    Setup.Builder setup =
        ensemble(3)
            .unevenLogs(true)
            .faults(
                kill(3).lasting(Time.seconds(2)),
                kill(3).startingAt(Time.seconds(3)).lasting(Time.SECOND))
            .duration(Time.seconds(5));
    List<TraceEvent> trace = zookeeper(setup).trace(1);
    List<Log> reported =
        sent(trace, AckEpoch.class).stream()
            .filter(sent -> sent.from() == 3)
            .map(sent -> ((AckEpoch) sent.message()).log())
            .toList();
    List<Sent> truncations = sent(trace, Trunc.class);

    assertThat(truncations).extracting(Sent::to).containsExactly(3);
    Log committed = ((Trunc) truncations.get(0).message()).committed();
    assertThat(reported.get(0).length()).isGreaterThan(committed.length());
    assertThat(reported.get(1).length()).isEqualTo(committed.length());
  }

  @Test
  void strayWritesFromBeforeAnEpochBoundaryCostASnapshot() {
    Setup.Builder setup =
        ensemble(3)
            .workload(Workload.writes(10))
            .faults(isolate(3).lasting(Time.seconds(15)))
            .stopWhenRecovered(true);
    Trial trial = zookeeper(setup).run();

    assertThat(modes(trial)).contains("Snap");
    assertThat(trial.recovered()).isTrue();
    assertThat(trial.violations().any()).isFalse();
  }

  @Test
  void aFollowerGetsADiffUnlessThatIsLargeBesideASnapshot() {
    assertThat(modes(missing(400).run())).containsExactly("Diff");
    assertThat(modes(missing(600).run())).containsExactly("Snap");
    assertThat(modes(missing(600).with("dataSize", 1_000_000L).run())).containsExactly("Diff");
  }

  @Test
  void aSnapshotTakesTheTimeToLoadSendAndSaveTheData() {
    Trials trials = missing(600).with("snapshotSizeFactor", 0.0).with("dataSize", 30_000_000L);

    assertThat(millis(trials.run().leadership().leaderlessNanos(0))).isBetween(900.0, 950.0);
  }

  private static Trials missing(int writes) {
    return zookeeper(
        ensemble(3)
            .workload(Workload.writes(writes))
            .faults(kill(1).lasting(Time.SECOND))
            .duration(Time.seconds(2.5)));
  }

  private static Stream<String> modes(Trial trial) {
    return Stream.of("Diff", "Trunc", "Snap").filter(mode -> trial.traffic().sent(mode) > 0);
  }

  @Test
  void aWinnerThatNobodyFollowsGivesUpAfterInitLimit() {
    Setup.Builder setup = ensemble(3).faults(kill(3), kill(1).startingAt(Time.millis(100)));
    List<TraceEvent> trace = zookeeper(setup).with("roleShutdown", exactly(3)).trace(1);

    assertThat(notes(trace, "initLimit ran out")).hasSize(1);
    assertThat(millis(notes(trace, "initLimit ran out").get(0).atNanos()))
        .isCloseTo(20_210, within(15.0));
  }

  /** Two elections, of which the second may need a resend, and between them the failed dials. */
  @Test
  void aWinnerThatDiesCostsFiveRefusalsButOneThatFreezesCostsInitLimit() {
    assertThat(median(winnerStops(How.KILL))).isBetween(900.0, 1_400.0);
    assertThat(median(winnerStops(How.PAUSE))).isBetween(20_400.0, 20_700.0);
    assertThat(median(winnerStops(How.CRASH))).isBetween(20_400.0, 20_700.0);
  }

  private static double[] winnerStops(How how) {
    Fault fault = stop(how, 4).startingAt(Time.millis(how == How.PAUSE ? 250 : 100));
    // The pause falls while its learners sleep after a refused dial.
    return zookeeper(ensemble(5).faults(kill(5), fault))
        .with("portOpening", exactly(10))
        .millis(101, Outage::servingNanos);
  }

  @Test
  void aLeaderStepsDownWithinATickOfLosingItsQuorum() {
    double[] closed = stepDownMillis(How.KILL);
    double[] silent = stepDownMillis(How.CRASH);

    assertThat(closed[0]).isLessThan(200);
    assertThat(closed[closed.length - 1]).isBetween(1_800.0, 2_001.0);
    assertThat(silent[0]).isBetween(9_000.0, 10_200.0);
    assertThat(silent[silent.length - 1]).isBetween(11_000.0, 12_001.0);
  }

  private static double[] stepDownMillis(How how) {
    Trials trials = zookeeper(ensemble(3).faults(stop(how, 1, 2)).duration(Time.seconds(15)));
    return trials.millis(60, Outage::detectedNanos);
  }

  @Test
  void aFollowerThatAnswersPingsButDoesNotLogIsDropped() {
    Setup.Builder setup =
        ensemble(3)
            .workload(Workload.writes(10))
            .faults(Fault.of(new Effect.SlowDisk(targets(1), null)))
            .duration(Time.seconds(12));

    assertThat(notes(zookeeper(setup).trace(1), "drops learner 1: a proposal"))
        .singleElement()
        .matches(note -> millis(note.atNanos()) > 10_000 && millis(note.atNanos()) < 11_100);
  }

  @Test
  void unevenLogsEvenOutUnderALeaderThatLives() {
    Setup.Builder setup = ensemble(5).unevenLogs(true).duration(Time.seconds(30));
    Traffic traffic = zookeeper(setup).run().traffic();

    assertThat(traffic.sent("Commit")).isEqualTo(4);
    assertThat(traffic.sent("Notification")).isZero();
  }

  @Test
  void oneFsyncCoversAllThatCameDuringTheLast() {
    Setup.Builder setup =
        ensemble(3)
            .host(Host.of(Distribution.zero(), exactly(10)))
            .workload(Workload.writes(2_000))
            .duration(Time.SECOND);
    Trials trials = zookeeper(setup);

    assertThat(trials.run().acknowledgedWrites()).isGreaterThan(1_950);
    assertThat(sent(trials.trace(1), Ack.class))
        .filteredOn(ack -> ack.from() == 1 && ack.atNanos() >= 0)
        .hasSizeBetween(98, 101);
  }

  @Test
  void aPowerCutLosesWritesOnlyWithoutForceSync() {
    Fault powerCut = stop(How.CRASH, 1, 2, 3).startingAt(Time.millis(100)).lasting(Time.SECOND);
    Trials trials =
        zookeeper(
            ensemble(3).workload(Workload.writes(500)).faults(powerCut).stopWhenRecovered(true));

    assertThat(trials.run(20)).noneMatch(trial -> trial.violations().lostWrites());
    assertThat(trials.with("forceSync", false).run(20))
        .allMatch(trial -> trial.violations().lostWrites());
  }

  @Test
  void aStableStartIsQuietButForTwoPingsATick() {
    Traffic traffic = zookeeper(ensemble(5).observers(1).duration(Time.MINUTE)).run().traffic();

    assertThat(traffic.sent("Ping")).isEqualTo(5 * 60);
    assertThat(traffic.sent("Ping") + traffic.sent("PingReply")).isEqualTo(traffic.messages());
  }
}
