package electsim.algorithms.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.core.api.Algorithm;
import electsim.core.result.Trial;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random clusters under random faults, with writes running. */
class RandomFaultsTest {
  private static final List<Algorithm> BOTH = List.of(new ZooKeeper(), new ZooKeeperOptimized());

  @Property(seed = "1", tries = 150)
  void zooKeeperLosesNoWriteAndRecovers(@ForAll long seed) {
    assertSafeAndLive(Trials.random(new ZooKeeper(), Map.of(), seed).run());
  }

  @Property(seed = "2", tries = 10)
  void soDoBothElectionsUnderEveryCombinationOfSwitches(@ForAll long seed) {
    for (int bits = 0; bits < 16; bits++) {
      Map<String, Object> switches =
          Map.of(
              "pruning", Boolean.toString((bits & 1) != 0),
              "batching", (bits & 2) != 0,
              "delayedRetry", (bits & 4) != 0,
              "acceleratedHeartbeat", (bits & 8) != 0);
      for (Algorithm algorithm : BOTH) {
        assertSafeAndLive(Trials.random(algorithm, switches, seed * 16 + bits).run());
      }
    }
  }

  @Property(seed = "3", tries = 50)
  void soDoTheyWhenFollowersNeedSlowSnapshots(@ForAll long seed) {
    Map<String, Object> settings =
        Map.of("dataSize", 50_000_000L, "commitLogCount", 2, "snapshotSizeFactor", 0.0);
    for (Algorithm algorithm : BOTH) {
      assertSafeAndLive(Trials.random(algorithm, settings, seed).run());
    }
  }

  /** Histories fork here, which the observer reports and the servers must take in their stride. */
  @Property(seed = "4", tries = 40)
  void anUnsafeQuorumBreaksNothingButSafety(@ForAll long seed) {
    for (Algorithm algorithm : BOTH) {
      assertThat(Trials.random(algorithm, Map.of("quorum", 1), seed).run().capped()).isFalse();
    }
  }

  private static void assertSafeAndLive(Trial trial) {
    assertThat(trial.violations().any()).as("%s", trial.violations()).isFalse();
    assertThat(trial.recovered()).as("recovered").isTrue();
  }
}
