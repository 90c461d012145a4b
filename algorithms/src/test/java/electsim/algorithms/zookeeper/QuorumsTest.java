package electsim.algorithms.zookeeper;

import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.optimized;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.algorithms.Trials;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Who counts, under both elections. */
class QuorumsTest {
  private static final List<Function<Setup.Builder, Trials>> BOTH =
      List.of(Ensembles::zookeeper, Ensembles::optimized);

  @Test
  void fourOfNineServersInTwoOfThreeGroupsAreEnoughButFiveInOneMayNotBe() {
    for (var algorithm : BOTH) {
      assertThat(inThreeGroups(algorithm.apply(ensemble(9).faults(kill(3, 6, 7, 8, 9)))).outages(5))
          .hasSize(5)
          .allMatch(Outage::isFinished);
      assertThat(inThreeGroups(algorithm.apply(ensemble(9).faults(kill(5, 6, 8, 9)))).outages(1))
          .singleElement()
          .matches(outage -> !outage.isFinished());
    }
  }

  private static Trials inThreeGroups(Trials trials) {
    for (int id = 1; id <= 9; id++) {
      trials.with(id, "group", (id + 2) / 3);
    }
    return trials;
  }

  @Test
  void aHeavyVoterIsAQuorumAlone() {
    for (var algorithm : BOTH) {
      assertThat(algorithm.apply(ensemble(3).faults(kill(2, 3))).with(1, "weight", 3).outages(1))
          .extracting(Outage::winner)
          .containsExactly(1);
    }
  }

  @Test
  void aVoterOfNoWeightNeverLeads() {
    for (var algorithm : BOTH) {
      Trials trials = algorithm.apply(Setup.voters(4).start(Setup.Start.COLD)).with(4, "weight", 0);

      assertThat(trials.outages(30))
          .allMatch(outage -> outage.winner() < 4 && outage.agreedNanos() < Time.SECOND);
      assertThat(trials.protocol().stableLeader(4)).isEqualTo(3);
    }
  }

  @Test
  void observersCountInNoQuorum() {
    for (var algorithm : BOTH) {
      Trial trial = algorithm.apply(ensemble(3).observers(3).faults(kill(2, 3))).run();

      assertThat(trial.leadership().leaderChanges()).isZero();
    }
  }

  @Test
  void impossibleGroupsAreRefused() {
    assertThatThrownBy(() -> zookeeper(ensemble(3)).with(1, "group", 1).protocol())
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContaining("every voter");
    assertThatThrownBy(() -> zookeeper(ensemble(3)).with("weight", 0).protocol())
        .hasMessageContaining("at least one voter");
    assertThatThrownBy(() -> optimized(ensemble(3)).with("group", 1).with("quorum", 2).protocol())
        .hasMessageContaining("cannot be combined");
  }

  @Test
  void twoAndThreeCutApartSplitOnlyWithAQuorumOfTwo() {
    for (var algorithm : BOTH) {
      Trials trials =
          algorithm.apply(
              ensemble(5)
                  .workload(Workload.writes(5))
                  .faults(isolate(1, 2))
                  .duration(Time.seconds(20)));

      assertThat(trials.run(5))
          .allMatch(t -> !t.violations().any() && t.leadership().leaderChanges() == 0);
      assertThat(trials.with("quorum", 2).run(5))
          .allMatch(t -> t.violations().splitBrainAtEnd() && t.leadership().wins(4) == 0);
      assertThat(trials.protocol().warnings()).singleElement().asString().contains("no majority");
    }
  }

  @Test
  void aLoneServerRestartsWithoutAnElectionUnlessStandaloneIsOff() {
    Trials trials =
        zookeeper(ensemble(1).faults(kill(1).lasting(Time.SECOND)).duration(Time.seconds(2)));
    Trial standalone = trials.run();
    Trial quorumOfOne = trials.with("standaloneEnabled", false).run();

    assertThat(standalone.traffic().messages()).isZero();
    assertThat(millis(standalone.outages().get(0).servingNanos())).isBetween(1_000.0, 1_030.0);
    assertThat(millis(quorumOfOne.outages().get(0).servingNanos())).isBetween(1_200.0, 1_260.0);
  }
}
