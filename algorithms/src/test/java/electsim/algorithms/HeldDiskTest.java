package electsim.algorithms;

import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.zookeeper.ZooKeeper;
import electsim.core.api.Algorithm;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Target.Word;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A leader is serving if it can commit, so the observer must agree with what clients find. */
class HeldDiskTest {
  @ParameterizedTest
  @MethodSource("electsim.algorithms.QueueingTest#algorithms")
  void aLeaderWithAHeldDiskServesJustIfWritesSucceed(Algorithm algorithm) {
    // Too short a time for another leader to take over.
    long nanos = Trials.of(algorithm, Setup.voters(3)).protocol().detectionNanos() / 4;
    Setup.Builder setup =
        Setup.voters(3)
            .faults(hold(Word.LEADER))
            .workload(Workload.writes(50.0 * seconds(1) / nanos))
            .duration(nanos);

    Trial trial = Trials.of(algorithm, setup).run();

    assertThat(trial.outages().isEmpty()).isEqualTo(trial.acknowledgedWrites() > 25);
  }

  @Test
  void zooKeeperServesForAsLongAsAQuorumCanSync() {
    Setup.Builder setup = Setup.voters(3).duration(seconds(30));
    Fault leader = hold(Word.LEADER).startingAt(seconds(1)).lasting(seconds(20));
    Fault follower = hold(Word.FOLLOWER).startingAt(seconds(5)).lasting(seconds(2));
    for (Workload load : new Workload[] {null, Workload.writes(20)}) {
      assertThat(Trials.of(new ZooKeeper(), setup.workload(load).faults(leader)).outages(5))
          .isEmpty();
      assertThat(Trials.of(new ZooKeeper(), setup.faults(leader, follower)).outages(1))
          .singleElement()
          .matches(outage -> outage.servingNanos() == seconds(2));
    }
  }

  private static Fault hold(Target target) {
    return Fault.of(new Effect.SlowDisk(List.of(target), null));
  }
}
