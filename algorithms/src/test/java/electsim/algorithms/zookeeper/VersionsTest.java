package electsim.algorithms.zookeeper;

import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.latency;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.notes;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.Trials;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each release on either side of a change in the source. */
class VersionsTest {
  /** No vote is thrown away, and the first dial gets through. */
  private static Trials orderly(String version, Setup.Builder setup) {
    return zookeeper(setup.network(latency(0.1)))
        .with("version", version)
        .with("roleShutdown", exactly(3))
        .with("dialStart", exactly(2))
        .with("portOpening", exactly(1));
  }

  @ParameterizedTest
  @CsvSource({"3.4, 1000", "3.5.10, 1000", "3.6.0, 100", "3, 100"})
  void aRefusedLearnerSleeps(String version, double sleepMs) {
    Trials trials = orderly(version, ensemble(3).faults(kill(3))).with("portOpening", exactly(5));

    assertThat(trials.millis(1, Outage::syncNanos)[0]).isBetween(sleepMs, sleepMs + 50);
  }

  @ParameterizedTest
  @CsvSource({"3.4, 5000", "3.5.7, 5000", "3.5.8, 0", "3.6.0, 5000", "3.6.1, 0"})
  void votesWaitBehindADialIntoSilence(String version, double waitMs) {
    Setup.Builder setup = ensemble(3).faults(kill(3), isolate(3).startingAt(Time.millis(2)));

    assertThat(orderly(version, setup).millis(1, Outage::electedNanos)[0])
        .isCloseTo(waitMs + 210, within(10.0));
  }

  /** Reloading before the vote, the winner's snapshot and the learner's take a second each. */
  @ParameterizedTest
  @CsvSource({"3.4.5, 3", "3.4.9, 2", "3.4.10, 0", "3.5.2, 3", "3.5.3, 1", "3.9, 1"})
  void aFailoverPassesOverTheTree(String version, int passes) {
    Trials trials = orderly(version, ensemble(3).faults(kill(3))).with("dataSize", 100_000_000L);

    assertThat(trials.millis(1, Outage::servingNanos)[0])
        .isBetween(1000.0 * passes + 200, 1000.0 * passes + 260);
  }

  /** The winner falls silent in its final wait. An attempt is 10 s, or all of initLimit's 20. */
  @ParameterizedTest
  @CsvSource({"3.4, 54", "3.5, 20", "3.6, 20"})
  void aLearnerGivesUpDiallingASilentWinner(String version, double seconds) {
    Setup.Builder setup =
        ensemble(3).faults(kill(3), isolate(2).startingAt(Time.millis(100))).duration(Time.MINUTE);

    assertThat(millis(notes(orderly(version, setup).trace(1), "cannot reach").get(0).atNanos()))
        .isCloseTo(1000 * seconds + 210, within(20.0));
  }

  @Test
  void reconfigCameWith35() {
    assertThat(orderly("3.4", ensemble(3)).protocol().adminRequests()).isEmpty();
    assertThat(orderly("3.5", ensemble(3)).protocol().adminRequests()).isNotEmpty();
  }

  @Test
  void aSettingThatCameLaterIsIgnoredWithAWarning() {
    Trials trials =
        orderly("3.5", ensemble(3).faults(kill(3)))
            .with("portOpening", exactly(5))
            .with("leaderConnectDelayDuringRetryMs", Time.millis(10));

    assertThat(trials.millis(1, Outage::syncNanos)[0]).isGreaterThan(1000);
    assertThat(trials.protocol().warnings())
        .containsExactly("ZooKeeper 3.5 has no leaderConnectDelayDuringRetryMs, and ignores it.");
    assertThat(orderly("3.4", ensemble(3)).protocol().warnings()).isEmpty();
  }
}
