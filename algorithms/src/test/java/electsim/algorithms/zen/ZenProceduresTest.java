package electsim.algorithms.zen;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.zen.Zens.ids;
import static electsim.algorithms.zen.Zens.zen;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Target.Word.ALL;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Restarts, spares and wiped disks. */
@ParameterizedClass
@ValueSource(strings = {"2.4", "6.8"})
class ZenProceduresTest {
  private static final Step START_SPARE = Step.of(new Step.Start(), new Target.Id(4));

  @Parameter String version;

  @Test
  void aRollingRestartAwaitsEachNodeAndCostsOneElection() {
    Step restart = Step.of(Step.Restart.DEFAULT, ALL);
    Trials trials = zen(cluster(3).observers(1).workload(Workload.writes(5)).procedure(restart));

    for (Trial trial : trials.with("version", version).run(5)) {
      assertThat(trial.outages()).hasSize(1);
      assertThat(trial.violations().any()).isFalse();
      assertThat(trial.procedure().turns())
          .as("5 s down, and a ping round to rejoin")
          .hasSize(4)
          .allMatch(turn -> turn.endNanos() - turn.beginNanos() > seconds(8))
          .allMatch(turn -> turn.endNanos() - turn.beginNanos() < seconds(8.1));
    }
  }

  @Test
  void wipingEachNodeInTurnLosesNothing() {
    Step wipe = Step.of(new Step.Restart(Step.Restart.DEFAULT.stop(), seconds(5), true), ALL);
    Trials trials = zen(cluster(3).workload(Workload.writes(5)).procedure(wipe));
    trials.with("version", version);

    assertThat(trials.run(5))
        .allMatch(trial -> trial.procedure().completed() && !trial.violations().any());
    assertThat(ids(trials.trace(1), 2)).hasSize(2);
  }

  @Test
  void aSpareJoinsWhenStartedAndThenCountsAndMayWin() {
    Fault two = stop(KILL, 1, 2).startingAt(seconds(10));
    List<Outage> outages =
        zen(cluster(3, two).spares(1).procedure(START_SPARE)).with("version", version).outages(10);

    assertThat(outages).extracting(Outage::winner).containsOnly(3, 4);
  }

  @Test
  void aFourthNodeMakesAMinimumOfTwoUnsafe() {
    Fault halves = Fault.of(new Effect.Partition(List.of(targets(1, 2)))).startingAt(seconds(10));
    Trials trials = zen(cluster(3, halves).spares(1).procedure(START_SPARE).duration(seconds(200)));

    assertThat(trials.with("version", version).run().violations().splitBrainAtEnd()).isTrue();
  }
}
