package electsim.algorithms.zen;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.sent;
import static electsim.algorithms.zen.Zens.zen;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Distribution.zero;
import static electsim.core.model.Effect.How.CRASH;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Latencies;
import electsim.algorithms.Trials;
import electsim.algorithms.zen.Messages.ListMetadata;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import electsim.core.result.Violation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A write is an update of the cluster state: what it costs, and how each version can lose one. */
class ZenWritesTest {
  private static final Workload TRICKLE = Workload.writes(2);

  private static Workload via(int server) {
    return TRICKLE.with(new Workload.Access(Workload.Choice.ANY, List.of(server), "", null));
  }

  /** The client's round trip and each phase take 2 ms, and the followers' and master's syncs 10. */
  @ParameterizedTest
  @CsvSource({"2.4,1,24", "2.4,2,26", "6.8,1,26", "6.8,2,28"})
  void aWriteIsAnsweredOnceAllHaveAppliedAndStoredIt(String version, int server, double millis) {
    Setup.Builder setup =
        cluster(3).host(Host.of(zero(), constant(millis(10)))).workload(via(server));
    Trial trial = zen(setup.duration(seconds(3))).with("version", version).run();

    assertThat(Latencies.millis(trial.requests().writeLatencies())).containsOnly(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.4", "6.8"})
  void aSilentDataNodeStopsAllWritesUntilItIsRemoved(String version) {
    Setup.Builder setup = cluster(3, stop(PAUSE, 4)).observers(1).workload(via(1));
    Trial trial = zen(setup.duration(seconds(150))).with("version", version).run();

    assertThat(trial.outages()).isEmpty();
    // The removal is due after 90 to 91 s, and waits for the fourth publication to time out.
    assertThat(trial.requests().outageNanos()).isBetween(seconds(90), seconds(121));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.4", "6.8"})
  void theMetadataIsRecoveredFromTheNewestDisk(String version) {
    // Node 3 misses the later writes, and wins a third of the elections after the blackout.
    Fault behind = stop(KILL, 3).startingAt(seconds(1)).lasting(seconds(5));
    Fault blackout = stop(CRASH, 1, 2).startingAt(seconds(5)).lasting(seconds(1));
    Trials trials =
        zen(cluster(3, behind, blackout).workload(TRICKLE).stopWhenRecovered(true))
            .with("version", version);
    List<Trial> all = trials.run(12);

    assertThat(all).allMatch(trial -> trial.recovered() && !trial.violations().any());
    assertThat(all).anyMatch(trial -> trial.outages().get(0).winner() == 3);
    assertThat(sent(trials.trace(1), all.get(0).outages().get(0).winner(), ListMetadata.class))
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.4", "6.8"})
  void aRecoveryIsBegunAgainIfAMemberRestartsInIt(String version) {
    // One of these moments lies between the first publication and the reply with the metadata.
    // The node is back before TCP tries again, so the master hears of its loss only by its join.
    for (int at = 3005; at <= 3020; at++) {
      Fault crash = stop(CRASH, 2).startingAt(millis(at)).lasting(seconds(15));
      Setup.Builder setup = cluster(2, crash).start(Setup.Start.COLD).stopWhenRecovered(true);

      assertThat(zen(setup).with("version", version).run(3)).allMatch(Trial::recovered);
    }
  }

  /** Elasticsearch issue 13062: the others refuse its states, which 2.4 counts as answers. */
  @Test
  void aWokenMasterOfVersionTwoAcknowledgesWritesThatNobodyElseHas() {
    Workload patient = TRICKLE.with(new Workload.Patience(seconds(60), 0, millis(10), 1000));
    Setup.Builder setup =
        cluster(3, stop(PAUSE, 1).lasting(seconds(20))).workload(patient).duration(seconds(30));
    Trials trials = zen(setup).with("fd.ping_timeout", seconds(1));

    assertThat(trials.run(3)).allMatch(trial -> trial.violations().lostWrites());
    assertThat(trials.with("version", "6.8").run(3))
        .noneMatch(trial -> trial.violations().lostWrites());
  }

  /** Elasticsearch pull request 20384, which made the version count. */
  @Test
  void versionTwoElectsANodeThatMissedWrites() {
    Fault away = Fault.isolate(new Target.Id(3)).lasting(seconds(10));
    Setup.Builder setup = cluster(3, away, stop(KILL, 1).startingAt(seconds(10))).workload(TRICKLE);
    Trials trials =
        zen(setup.stopWhenRecovered(true))
            .with("fd.ping_timeout", seconds(1))
            .with("publish_timeout", seconds(1));

    assertThat(trials.run(10))
        .anyMatch(trial -> trial.violations().lostWrites())
        .allMatch(trial -> trial.violations().lostWrites() == (lastWinner(trial) == 3));
    assertThat(trials.with("version", "6.8").run(10)).noneMatch(trial -> trial.violations().any());
  }

  /** A process that has just started offers no version, whatever its disk holds. */
  @Test
  void aStaleNodeOutranksRestartedOnesInVersionSixToo() {
    Fault away = Fault.isolate(new Target.Id(3)).lasting(seconds(10));
    Fault restart = stop(KILL, 1, 2).startingAt(seconds(10)).lasting(seconds(1));
    Trials trials =
        zen(cluster(3, away, restart).workload(TRICKLE).stopWhenRecovered(true))
            .with("version", "6.8")
            .with("fd.ping_timeout", seconds(1))
            .with("publish_timeout", seconds(1));

    assertThat(trials.run(5))
        .allMatch(trial -> lastWinner(trial) == 3 && trial.violations().lostWrites());
  }

  @Test
  void aCommittedStateIsNotYetOnAnyDisk() {
    Fault slow = Fault.of(new Effect.SlowDisk(List.of(Target.Word.ALL), constant(seconds(2))));
    Fault blackout = stop(CRASH, 1, 2, 3).startingAt(seconds(1)).lasting(seconds(1));
    Setup.Builder setup = cluster(3, slow.lasting(seconds(2)), blackout).workload(TRICKLE);

    assertThat(zen(setup.stopWhenRecovered(true)).with("version", "6.8").run().violations().all())
        .containsExactly(Violation.DIVERGED_LOGS);
  }

  private static int lastWinner(Trial trial) {
    return trial.outages().get(trial.outages().size() - 1).winner();
  }
}
