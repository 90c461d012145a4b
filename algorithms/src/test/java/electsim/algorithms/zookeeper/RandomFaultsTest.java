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
    assertSafeAndLive(new ZooKeeper(), Map.of(), seed);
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
        assertSafeAndLive(algorithm, switches, seed * 16 + bits);
      }
    }
  }

  @Property(seed = "3", tries = 50)
  void soDoTheyWhenFollowersNeedSlowSnapshots(@ForAll long seed) {
    Map<String, Object> settings =
        Map.of("dataSize", 50_000_000L, "commitLogCount", 2, "snapshotSizeFactor", 0.0);
    for (Algorithm algorithm : BOTH) {
      assertSafeAndLive(algorithm, settings, seed);
    }
  }

  /** Histories fork here, which the observer reports and the servers must take in their stride. */
  @Property(seed = "4", tries = 40)
  void anUnsafeQuorumBreaksNothingButSafety(@ForAll long seed) {
    for (Algorithm algorithm : BOTH) {
      assertThat(Trials.random(algorithm, Map.of("quorum", 1), seed).run().capped()).isFalse();
    }
  }

  /** Stock ZooKeeper can strand a server, as the real one does. Raft's terms prevent that. */
  private static void assertSafeAndLive(Algorithm algorithm, Map<String, ?> settings, long seed) {
    Trial trial = Trials.random(algorithm, settings, seed).run();
    boolean live = algorithm instanceof ZooKeeper ? trial.available() : trial.recovered();

    assertThat(trial.violations().any()).as("%s", trial.violations()).isFalse();
    assertThat(live).as("recovered").isTrue();
  }
}
