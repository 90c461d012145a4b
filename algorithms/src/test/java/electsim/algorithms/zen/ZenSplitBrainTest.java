package electsim.algorithms.zen;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.noted;
import static electsim.algorithms.elastic.Clusters.states;
import static electsim.algorithms.zen.Zens.zen;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.Role;
import electsim.core.trace.TraceEvent;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Partitions and rival masters. These flaws are the real system's, and are kept on purpose. */
class ZenSplitBrainTest {
  private static Setup.Builder masterCutOff() {
    return cluster(3, Fault.isolate(new Target.Id(1)).lasting(seconds(300))).duration(seconds(600));
  }

  @Test
  void withoutAMinimumTheSplitOutlastsTheHealing() {
    for (String version : List.of("2.4", "6.8")) {
      for (int minimum : new int[] {-1, 1}) {
        Trials trials =
            zen(masterCutOff()).with("minimum_master_nodes", minimum).with("version", version);

        assertThat(trials.run().violations().splitBrainAtEnd()).isTrue();
        assertThat(trials.protocol().warnings()).singleElement().asString().contains("majority");
      }
    }
  }

  @Test
  void withAMajorityTheCutOffMasterStaysUntilItNoticesButAcknowledgesNothing() {
    Trials trials = zen(masterCutOff());
    Trial trial = trials.run();

    assertThat(zen(masterCutOff().workload(Workload.writes(1))).run().violations().any()).isFalse();
    assertThat(trial.leadership().staleLeaderNanos()).isBetween(seconds(90), seconds(91.1));
    assertThat(noted(trials.trace(1), 1, "not enough master nodes")).hasSize(1);
    assertThat(trial.recovered()).isTrue();
  }

  /** A real cluster with these settings stepped down at 2011 ms and had rejoined at 5022 ms. */
  @Test
  void aWokenMasterReignsForTwoIntervalsAndRejoinsARoundLater() {
    long wakeNanos = seconds(20);
    List<TraceEvent> trace =
        zen(cluster(3, stop(PAUSE, 1).lasting(wakeNanos)).duration(seconds(30)))
            .with("fd.ping_timeout", seconds(1))
            .trace(1);
    long followsNanos =
        states(trace, 1).filter(e -> e.role() == Role.FOLLOWER).findFirst().orElseThrow().atNanos();

    assertThat(noted(trace, 1, "ordered it to rejoin").get(0) - wakeNanos)
        .isBetween(millis(2000), millis(2020));
    assertThat(followsNanos - wakeNanos).isBetween(millis(5000), millis(5030));
  }

  @Test
  void oneBrokenLinkStrandsTheFollowerWithoutAnElection() {
    Fault link =
        Fault.of(
            new Effect.Cut(
                List.of(new Target.Id(1)),
                List.of(new Target.Id(2)),
                1,
                Effect.Cut.Scope.BOTH_WAYS));

    for (Trial trial : zen(cluster(3, link).duration(seconds(300))).run(5)) {
      assertThat(trial.outages()).isEmpty();
      assertThat(trial.leadership().leaderChanges()).isZero();
      assertThat(trial.leadership().leaderlessNanos(1)).isBetween(seconds(208), seconds(210.1));
    }
  }

  @Test
  void aJoinStillCountsAfterItsSenderHasDied() {
    Trials trials =
        zen(cluster(
                3,
                stop(KILL, 1),
                stop(KILL, 3).lasting(millis(1)),
                stop(KILL, 3).startingAt(seconds(2))))
            .with(3, "ping_timeout", seconds(1));
    Outage outage = trials.outages(1).get(0);

    assertThat(outage.firstElectedNanos()).isBetween(seconds(3), millis(3010));
    assertThat(outage.isFinished()).isFalse();
  }

  @Property(seed = "1", tries = 150)
  void aMajorityEndsUpWithOneMaster(@ForAll long seed, @ForAll boolean modern) {
    Map<String, Object> settings =
        Map.of("version", modern ? "6.8" : "2.4", "fd.ping_timeout", seconds(4));

    assertThat(Trials.random(new Zen(), settings, seed).run().recovered()).isTrue();
  }
}
