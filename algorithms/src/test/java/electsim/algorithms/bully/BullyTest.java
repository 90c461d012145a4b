package electsim.algorithms.bully;

import static electsim.algorithms.Fixtures.stop;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.core.model.Distribution;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Traffic;
import electsim.core.result.Trial;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The textbook's counts and times, and what happens outside its assumptions. */
class BullyTest {
  private static final long DELAY = millis(1);
  private static final long ANSWER_TIMEOUT = millis(100);

  static IntStream sizes() {
    return IntStream.rangeClosed(3, 15);
  }

  private static Setup.Builder exact(int voters) {
    return Setup.voters(voters)
        .host(Host.INSTANT)
        .network(Network.of(Distribution.constant(DELAY), Network.Transport.TCP));
  }

  private static Trials bully(Setup.Builder setup) {
    return Trials.of(new Bully(), setup);
  }

  private static long electionTraffic(Trial trial) {
    return trial.traffic().messages() - trial.traffic().sent("Heartbeat");
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void everyStarterCostsItsExactCount(int n) {
    for (int starter = 1; starter < n; starter++) {
      Trial trial =
          bully(exact(n).faults(stop(How.CRASH, n)))
              .with("failureTimeout", seconds(10))
              .with(starter, "failureTimeout", millis(300))
              .run();
      int k = n - starter;
      Traffic traffic = trial.traffic();
      Outage outage = trial.outages().get(0);

      assertThat(traffic.sent("Election")).isEqualTo(k * (k + 1) / 2);
      assertThat(traffic.sent("Answer")).isEqualTo(k * (k - 1) / 2);
      assertThat(traffic.sent("Coordinator")).isEqualTo(n - 2);
      assertThat(outage.electionMessages()).isEqualTo(k * k + n - 2);
      assertThat(outage.winner()).isEqualTo(n - 1);
      assertThat(outage.agreedNanos() - outage.detectedNanos())
          .isEqualTo(ANSWER_TIMEOUT + (k == 1 ? DELAY : 2 * DELAY));
    }
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void whenAllNoticeAtOnceItIsTheWorstCase(int n) {
    Outage outage = bully(exact(n).faults(stop(How.KILL, n))).outages(1).get(0);

    assertThat(outage.electionMessages()).isEqualTo(n * n - n - 1);
    assertThat(outage.rounds()).isEqualTo(1);
    assertThat(outage.agreedNanos() - outage.detectedNanos()).isEqualTo(ANSWER_TIMEOUT + DELAY);
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void restartsCostTheirExactCounts(int n) {
    Setup.Builder setup = exact(n).duration(seconds(2));
    Trial top = bully(setup.faults(stop(How.KILL, n).lasting(seconds(1)))).run();
    Trial second = bully(setup.faults(stop(How.KILL, n - 1).lasting(seconds(1)))).run();

    assertThat(electionTraffic(top) - top.outages().get(0).electionMessages()).isEqualTo(n - 1);
    assertThat(top.leadership().wins(n - 1)).isEqualTo(1);
    assertThat(top.violations().splitBrainAtEnd()).isFalse();
    assertThat(electionTraffic(second)).isEqualTo(n + 1);
    assertThat(second.leadership().leaderChanges()).isZero();
  }

  @Test
  void startsAgainIfTheBetterNodeDiesAfterAnswering() {
    Outage outage =
        bully(exact(5).faults(stop(How.CRASH, 5), stop(How.CRASH, 4).startingAt(millis(340))))
            .outages(1)
            .get(0);

    assertThat(outage.winner()).isEqualTo(3);
    assertThat(outage.rounds()).isEqualTo(2);
    assertThat(outage.electionNanos()).isEqualTo(2 * DELAY + millis(250) + ANSWER_TIMEOUT);
  }

  @Test
  void splitBrainOutlastsThePartitionAndLosesWrites() {
    Trial trial =
        bully(
                Setup.voters(5)
                    .faults(Fault.isolate(Target.Word.LEADER).lasting(seconds(3)))
                    .workload(Workload.writes(50))
                    .duration(seconds(10)))
            .run();

    assertThat(trial.violations().splitBrainAtEnd()).isTrue();
    assertThat(trial.violations().lostWrites()).isTrue();
  }

  @Test
  void aLongPauseSplitsItToo() {
    Fault pause = stop(How.PAUSE, 3).lasting(seconds(1));
    Trial trial = bully(Setup.voters(3).faults(pause).duration(seconds(5))).run();

    assertThat(trial.violations().splitBrain()).isTrue();
  }

  @Test
  void writesAreAcknowledgedBeforeTheyAreCopied() {
    Setup.Builder setup =
        exact(3).workload(Workload.writes(1000)).duration(seconds(1)).faults(stop(How.CRASH, 3));
    Fault cutOff = Fault.isolate(new Target.Id(3));

    assertThat(bully(setup).run().violations().lostWrites()).as("copied in time").isFalse();
    assertThat(
            bully(setup.faults(cutOff, stop(How.CRASH, 3).startingAt(millis(20))))
                .run()
                .violations())
        .matches(violations -> violations.lostWrites() && !violations.splitBrain());
  }

  @Test
  void observersFollowButNeverWin() {
    Setup.Builder setup =
        exact(3)
            .observers(2)
            .faults(stop(How.KILL, 3), stop(How.KILL, 5).lasting(seconds(1)))
            .duration(seconds(2));
    Trial trial = bully(setup).run();

    assertThat(trial.outages()).extracting(Outage::winner).containsExactly(2);
    assertThat(trial.leadership().leaderChanges()).isEqualTo(1);
    assertThat(trial.recovered()).isTrue();
  }

  @Test
  void theHighestWinsAColdStartEvenAlone() {
    for (int n : new int[] {1, 2, 7}) {
      assertThat(bully(Setup.voters(n).start(Setup.Start.COLD)).outages(20))
          .allMatch(outage -> outage.winner() == n && outage.agreedNanos() < millis(10));
    }
  }

  @Test
  void aLowRestartSetsOffAStormUnlessAnnouncementsAreSpaced() {
    Fault restart = stop(How.KILL, 1).lasting(millis(1));
    Trials twenty = bully(Setup.voters(20).faults(restart).duration(seconds(1)));
    Trial hundred = bully(Setup.voters(100).faults(restart).duration(seconds(1))).run();

    assertThat(electionTraffic(twenty.run())).isGreaterThan(20 * 20 * 20);
    assertThat(electionTraffic(twenty.with("announcementGap", ANSWER_TIMEOUT).run()))
        .isLessThan(3 * 20 * 20);
    assertThat(electionTraffic(hundred)).isLessThan(3 * 100 * 100);
    assertThat(hundred.recovered()).isTrue();
  }

  @Test
  void theDefaultsAreQuietOnALan() {
    Trials trials = bully(Setup.voters(5).duration(seconds(600)));

    assertThat(trials.protocol().warnings()).isEmpty();
    assertThat(electionTraffic(trials.run())).isZero();
  }

  @Test
  void warnsOfTimeoutsThatTheRoundTripBreaks() {
    Network far = Network.of(Distribution.constant(millis(80)), Network.Transport.TCP);
    Trials trials = bully(Setup.voters(5).network(far).faults(stop(How.CRASH, 5)));

    assertThat(trials.protocol().warnings())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("answerTimeout").contains("160ms"),
            second -> assertThat(second).startsWith("coordinatorTimeout"));
    assertThat(trials.run().violations().splitBrain()).isTrue();
    assertThat(trials.with(2, "failureTimeout", millis(50)).protocol().warnings()).hasSize(3);
  }

  @Property(seed = "1", tries = 40)
  void someoneLeadsOnceTheFaultsEnd(@ForAll long seed) {
    Setup drawn = Trials.random(new Bully(), Map.of(), seed).setup();
    Trial trial = bully(drawn.toBuilder().duration(seconds(30))).run();

    assertThat(trial.capped()).isFalse();
    assertThat(trial.outages()).allMatch(Outage::isFinished);
  }

  @Test
  void sendsNothingToASpare() {
    assertThat(bully(exact(3).spares(2).duration(seconds(1))).run().traffic().messages())
        .isEqualTo(bully(exact(3).duration(seconds(1))).run().traffic().messages());
  }
}
