package electsim.algorithms.kraft;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.kraft.Quorums.kraft;
import static electsim.algorithms.kraft.Quorums.ledBy1;
import static electsim.core.model.AdminRequest.Kind.ADD_OBSERVER;
import static electsim.core.model.AdminRequest.Kind.ADD_VOTER;
import static electsim.core.model.AdminRequest.Kind.PROMOTE;
import static electsim.core.model.AdminRequest.Kind.REMOVE;
import static electsim.core.model.AdminRequest.Kind.TRANSFER;
import static electsim.core.model.Step.asking;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.result.Outage;
import electsim.core.trace.TraceEvent;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The dynamic quorum of KIP-853, and the operator's procedures. */
class KRaftMembershipTest {
  private static final Step START_4 = Step.of(new Step.Start(), new Target.Id(4));
  private static final Step WIPE_3 =
      Step.of(new Step.Restart(new Step.Stop(How.KILL), seconds(1), true), new Target.Id(3));

  private static Trials taking(Step... steps) {
    return kraft(ledBy1(3).spares(1).procedure(steps));
  }

  private static int[] lastVoters(Trials trials) {
    List<TraceEvent.MembershipChanged> changes =
        events(trials.trace(1), TraceEvent.MembershipChanged.class);
    return changes.get(changes.size() - 1).membership().voters();
  }

  private static String stuckOn(Trials trials) {
    return trials.run().procedure().stuck().reason();
  }

  @Test
  void aRollingRestartCostsOneShortOutage() {
    assertThat(taking(Step.of(Step.Restart.DEFAULT, Target.Word.ALL)).run(20))
        .allMatch(trial -> trial.procedure().completed() && trial.outages().size() == 1)
        .allMatch(trial -> trial.leadership().unavailableNanos() < millis(50));
  }

  @Test
  void aControllerIsStartedAndThenAdded() {
    Trials trials = taking(START_4, asking(ADD_VOTER, 4), asking(REMOVE, 2));

    assertThat(trials.run(10))
        .allMatch(trial -> trial.procedure().completed() && trial.outages().isEmpty());
    assertThat(lastVoters(trials)).containsExactly(1, 3, 4);
  }

  @Test
  void anObserverIsPromoted() {
    assertThat(lastVoters(taking(asking(ADD_OBSERVER, 4), START_4, asking(PROMOTE, 4))))
        .containsExactly(1, 2, 3, 4);
  }

  @Test
  void aControllerThatDoesNotRunCannotBeAdded() {
    assertThat(stuckOn(taking(asking(ADD_VOTER, 4).givingUpAfter(seconds(5)))))
        .contains("start it first");
  }

  @Test
  void aControllerThatHasNeverCaughtUpCannotBeAdded() {
    Trials trials =
        kraft(
            ledBy1(3)
                .spares(1)
                .faults(Fault.of(new Effect.SlowDisk(targets(4), null)))
                .procedure(START_4.then(0), asking(ADD_VOTER, 4).givingUpAfter(seconds(5))));

    assertThat(stuckOn(trials)).contains("lagging");
  }

  @Test
  void aLeaderThatRemovesItselfResignsOnceThatIsCommitted() {
    Trials trials = taking(asking(REMOVE, 1));

    // It names successors, but as it is no voter, the first of them needs the second's pre-vote.
    assertThat(trials.outages(20))
        .hasSize(20)
        .allMatch(outage -> outage.winner() != 1 && outage.servingNanos() > millis(500))
        .allMatch(outage -> outage.servingNanos() < millis(600));
    assertThat(lastVoters(trials)).containsExactly(2, 3);
  }

  @Test
  void noChangeBeginsUntilTheLastIsCommitted() {
    // Without node 2, the voters that are left after the first change have no majority.
    Trials trials =
        kraft(
            ledBy1(3)
                .faults(stop(How.CRASH, 2))
                .procedure(
                    asking(REMOVE, 3).then(0).givingUpAfter(millis(100)).asOptional(),
                    asking(REMOVE, 2).givingUpAfter(seconds(1))));

    assertThat(stuckOn(trials)).contains("previous voter change");
  }

  /**
   * As Kafka 4.4.0 does: the only node that has the change may not stand, and refuses the other.
   */
  @Test
  void aLeaderOfTwoThatRestartsWhileRemovingItselfLeavesNoLeaderForGood() {
    Trials trials =
        kraft(
            ledBy1(2)
                .faults(
                    stop(How.KILL, 2).lasting(seconds(2)),
                    stop(How.KILL, 1).startingAt(seconds(1)).lasting(seconds(1)))
                .procedure(asking(REMOVE, 1).givingUpAfter(seconds(60))));

    assertThat(trials.outages(3)).hasSize(3).noneMatch(Outage::isFinished);
  }

  @Test
  void theLastVoterStays() {
    assertThat(stuckOn(kraft(ledBy1(1).procedure(asking(REMOVE, 1).givingUpAfter(seconds(2))))))
        .contains("last voter");
  }

  @Test
  void aWipedVoterReturnsWithoutItsVote() {
    Fault kill = stop(How.KILL, 2).startingAt(seconds(10));
    Trials trials = kraft(ledBy1(3).procedure(WIPE_3).faults(kill).duration(seconds(20)));

    assertThat(trials.outages(1))
        .singleElement()
        .matches(outage -> outage.startNanos() == seconds(10) && !outage.isFinished());
    assertThat(trials.with("version", "3.8").outages(1)).isEmpty();
  }

  @Test
  void aWipedVoterMustBeRemovedBeforeItIsAdded() {
    assertThat(stuckOn(taking(WIPE_3, asking(ADD_VOTER, 3).givingUpAfter(seconds(3)))))
        .contains("DUPLICATE_VOTER");
    assertThat(
            taking(WIPE_3, asking(REMOVE, 3), asking(ADD_VOTER, 3)).run().procedure().completed())
        .isTrue();
  }

  @Test
  void withAutoJoinAWipedVoterReplacesItself() {
    Fault kill = stop(How.KILL, 2).startingAt(seconds(10));
    Trials trials = kraft(ledBy1(3).procedure(WIPE_3).faults(kill).duration(seconds(20)));

    assertThat(trials.with("auto.join.enable", true).outages(10)).isEmpty();
  }

  @Test
  void thereIsNoTransferAndBefore39NoChangeOfVoters() {
    Trials trials = kraft(ledBy1(3));

    assertThat(trials.protocol().adminRequests()).contains(ADD_VOTER).doesNotContain(TRANSFER);
    assertThat(trials.with("version", "3.8").protocol().adminRequests())
        .containsExactly(ADD_OBSERVER);
  }
}
