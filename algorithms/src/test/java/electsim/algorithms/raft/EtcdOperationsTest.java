package electsim.algorithms.raft;

import static electsim.algorithms.raft.Steps.add;
import static electsim.algorithms.raft.Steps.addObserver;
import static electsim.algorithms.raft.Steps.cluster;
import static electsim.algorithms.raft.Steps.firstMillis;
import static electsim.algorithms.raft.Steps.kill;
import static electsim.algorithms.raft.Steps.millis;
import static electsim.algorithms.raft.Steps.once;
import static electsim.algorithms.raft.Steps.pause;
import static electsim.algorithms.raft.Steps.promote;
import static electsim.algorithms.raft.Steps.refusal;
import static electsim.algorithms.raft.Steps.remark;
import static electsim.algorithms.raft.Steps.remove;
import static electsim.algorithms.raft.Steps.restart;
import static electsim.algorithms.raft.Steps.start;
import static electsim.algorithms.raft.Steps.transfer;
import static electsim.algorithms.raft.Steps.wipe;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What etcd 3.4.23 was seen to do: the cases of scenarios/data/etcd/membership.csv. */
class EtcdOperationsTest {
  private static final String UNHEALTHY = "unhealthy cluster";
  private static final String OUT_OF_SYNC =
      "can only promote a learner member which is in sync with leader";

  private static Trials etcd(Setup.Builder setup) {
    return Trials.of(new Etcd(), setup);
  }

  private static Trial run(int voters, Step... steps) {
    return etcd(cluster(voters, steps)).run();
  }

  private static Fault freeze(int id) {
    return Fault.stop(Effect.How.PAUSE, new Target.Id(id));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 6})
  void withAMemberKilledNoneIsAddedAndNoLiveOneRemoved(double afterSeconds) {
    for (Step change : List.of(add(4), addObserver(4), remove(2), remove(1))) {
      Trial trial = run(3, kill(3).then(Time.seconds(afterSeconds)), once(change));
      assertThat(refusal(trial)).isEqualTo(UNHEALTHY);
      assertThat(trial.outages()).isEmpty();
    }
  }

  @Test
  void withoutTheStrictCheckTwoOfFourAreNoQuorumUntilTheNewVoterStarts() {
    Trials trials =
        etcd(cluster(3, kill(3), add(4).then(Time.seconds(8)), start(4)))
            .with("strict-reconfig-check", false);
    for (int trial = 1; trial <= 5; trial++) {
      assertThat(firstMillis(trials, trial, "steps down")).isBetween(900.0, 2_010.0);
    }
    assertThat(trials.run(5))
        .allMatch(trial -> trial.procedure().completed() && trial.recovered())
        .allMatch(trial -> trial.leadership().unavailableNanos() > Time.seconds(8));
  }

  @Test
  void theDeadMemberCanBeRemovedAndExitsIfItIsRestarted() {
    Trial trial = run(3, kill(3), once(remove(3)), start(3).then(Time.seconds(3)));
    assertThat(refusal(trial)).isEmpty();
    assertThat(remark(trial, 2)).contains("permanently removed");
    assertThat(trial.outages()).isEmpty();
  }

  @Test
  void aMemberThatIsAddedAgainCannotUseItsOldData() {
    Trial trial = run(3, kill(3), remove(3), add(3), start(3).then(Time.seconds(3)));
    assertThat(remark(trial, 3)).contains("permanently removed");
  }

  @Test
  void aLiveFollowerCanBeRemovedASecondAfterTheOtherFrozeWhichLosesTheQuorum() {
    Setup.Builder setup =
        cluster(3, pause(1), once(remove(2)).then(0)).faults(freeze(3).lasting(Time.seconds(10)));
    Trial trial = etcd(setup).run();
    assertThat(refusal(trial)).isEmpty();
    assertThat(trial.leadership().unavailableNanos())
        .isBetween(Time.seconds(8.9), Time.seconds(13));
    assertThat(trial.recovered()).isTrue();
  }

  /** Measured after 3.6 to 3.8 s: 5 s after the last keep-alive on the stream that is idle. */
  @Test
  void addsAreRefusedOnlyOnceAFrozenMembersStreamsHaveTimedOut() {
    assertThat(etcd(cluster(3, pause(3.2), once(addObserver(4)).then(0)).faults(freeze(3))).run(10))
        .allMatch(trial -> refusal(trial).isEmpty());
    assertThat(etcd(cluster(3, pause(5.1), once(addObserver(4))).faults(freeze(3))).run(10))
        .allMatch(trial -> refusal(trial).equals(UNHEALTHY));
  }

  @Test
  void aSecondVoterThatNeverStartsStopsAClusterOfOneForGood() {
    Step added = add(2).then(Time.seconds(5));
    Trials stuck = etcd(cluster(1, added, remove(2).givingUpAfter(Time.seconds(12))));
    assertThat(firstMillis(stuck, 1, "steps down")).isBetween(900.0, 2_010.0);
    assertThat(refusal(stuck.run())).isEqualTo("there is no leader");
    assertThat(run(1, added, restart(new Target.Id(1), 1).then(0)).recovered()).isFalse();
    assertThat(etcd(cluster(1, added, start(2))).run(20))
        .allMatch(trial -> trial.recovered() && millis(trial, 1) < 2_000);
  }

  /**
   * Promotes a learner that was killed after so many seconds of writes, and missed so many more.
   */
  private static String promoteDeadLearner(double hadSeconds, double missedSeconds) {
    Setup.Builder setup =
        cluster(
            3,
            addObserver(4),
            start(4).then(Time.seconds(hadSeconds)),
            kill(4).then(Time.seconds(missedSeconds)),
            once(promote(4)));
    return refusal(etcd(setup.workload(Workload.writes(100))).run());
  }

  @Test
  void aLearnerIsPromotedIfItHasNineTenthsOfTheLogDeadOrAlive() {
    assertThat(refusal(run(3, addObserver(4), once(promote(4))))).isEqualTo(OUT_OF_SYNC);
    assertThat(promoteDeadLearner(0.1, 1)).isEqualTo(OUT_OF_SYNC);
    assertThat(promoteDeadLearner(2, 0.1)).isEmpty();
  }

  @Test
  void thereIsOneLearnerAtMostWhetherItRunsOrNot() {
    String tooMany = "too many learner members in cluster";
    assertThat(refusal(run(3, addObserver(4), once(addObserver(5))))).isEqualTo(tooMany);
    assertThat(refusal(run(3, addObserver(4), start(4), once(addObserver(5))))).isEqualTo(tooMany);
  }

  @Test
  void aLearnerTakesNeitherWritesNorTheLeadership() {
    assertThat(refusal(run(3, addObserver(4), start(4), once(transfer(4)))))
        .isEqualTo("bad leader transferee");
    var onlyTheLearner =
        new Workload.Access(Workload.Choice.ANY, List.of(4), "", Distribution.zero());
    Setup.Builder setup = Setup.voters(3).observers(1).duration(Time.SECOND);
    Trial trial = etcd(setup.workload(Workload.writes(10).with(onlyTheLearner))).run();
    assertThat(trial.acknowledgedWrites()).isZero();
    assertThat(trial.requests().retries()).isPositive();
  }

  @Test
  void aWipedFollowerPanicsUntilItIsRemovedAndAddedAgain() {
    Trials trials =
        etcd(cluster(3, wipe(3).then(Time.SECOND), remove(3), add(3), start(3), transfer(3)));
    Trial trial = trials.run();
    assertThat(remark(trial, 0)).contains("tocommit(1) is out of range [lastIndex(0)]");
    assertThat(trial.procedure().completed()).isTrue();
    assertThat(trial.procedure().turns().subList(0, 4))
        .allMatch(turn -> turn.unavailableNanos() == 0);
  }

  @Test
  void aWipedFollowerRejoinsIfTheLeaderChangedWhileItWasDown() {
    Trial trial = run(3, kill(3), transfer(2), wipe(3), transfer(3));
    assertThat(remark(trial, 2)).isEmpty();
    assertThat(trial.procedure().completed()).isTrue();
  }

  @Test
  void aSpareThatIsStartedBeforeItIsAddedExits() {
    Trial trial = run(3, start(4).then(Time.SECOND), add(4), start(4), transfer(4));
    assertThat(remark(trial, 0)).contains("member count is unequal");
    assertThat(trial.procedure().completed()).isTrue();
  }

  /** Node 2 still counts node 1 as a voter, and with its vote would lead without the removal. */
  @Test
  void aRemovedMemberThatIsWipedAndStartedGivesNoVoteUnderItsOldId() {
    Setup.Builder setup =
        cluster(3, remove(1).then(0), wipe(1).then(Time.seconds(8)))
            .faults(
                Fault.stop(Effect.How.CRASH, new Target.Id(2)).lasting(Time.seconds(2)),
                freeze(3).startingAt(Time.millis(500)).lasting(Time.seconds(8)));
    assertThat(etcd(setup).run(10))
        .allMatch(trial -> remark(trial, 1).contains("member count is unequal"))
        .allMatch(trial -> trial.recovered() && !trial.violations().any());
  }

  @Test
  void aMoveToAKilledMemberKeepsTheLeaderButRefusesWritesForATimeout() {
    Setup.Builder setup = cluster(3, kill(3), once(transfer(3))).duration(Time.seconds(3));
    Trials trials = etcd(setup.workload(Workload.writes(100)));
    assertThat(firstMillis(trials, 1, "abandons the hand-over")).isBetween(900.0, 1_010.0);
    assertThat(trials.run(5))
        .allMatch(trial -> trial.leadership().leaderChanges() == 0)
        .allMatch(trial -> trial.requests().outageNanos() > Time.millis(850));
  }

  /** Runs the steps, and then tries the change once, a little before and after five seconds. */
  private static void assertAcceptedAfterFiveSeconds(
      Step change, UnaryOperator<Setup.Builder> start, Step... steps) {
    for (double seconds : new double[] {4.95, 5.2}) {
      Step[] all =
          Stream.concat(Stream.of(steps), Stream.of(pause(seconds), once(change)))
              .toArray(Step[]::new);
      assertThat(etcd(start.apply(cluster(3, all))).run(5))
          .allMatch(trial -> refusal(trial).equals(seconds < 5 ? UNHEALTHY : ""));
    }
  }

  @Test
  void aChangeWaitsUntilEveryVoterHasBeenConnectedForFiveSeconds() {
    Step restarted = restart(new Target.Id(3), 1).then(0);
    assertAcceptedAfterFiveSeconds(add(4), setup -> setup.start(Setup.Start.COLD));
    assertAcceptedAfterFiveSeconds(add(4), setup -> setup, restarted);
    assertAcceptedAfterFiveSeconds(remove(2), setup -> setup, restarted);
    assertAcceptedAfterFiveSeconds(add(5), setup -> setup, add(4), start(4).then(0));
    assertThat(refusal(run(3, add(4), pause(10), once(add(5))))).isEqualTo(UNHEALTHY);
  }

  @Test
  void noChangeWaitsAfterARemovalOrAMove() {
    assertThat(refusal(run(3, remove(3).then(0), once(add(4)).then(0)))).isEmpty();
    assertThat(refusal(run(5, remove(5).then(0), once(remove(4))))).isEmpty();
    assertThat(refusal(run(3, transfer(2).then(0), once(add(4))))).isEmpty();
  }

  @Test
  void aLearnerCanBePromotedSoonAfterItsStartOrRestart() {
    Step soon = start(4).then(Time.millis(450));
    assertThat(refusal(run(3, addObserver(4), soon, once(promote(4))))).isEmpty();
    Setup.Builder missing =
        cluster(3, addObserver(4), start(4), kill(4).then(Time.SECOND), soon, once(promote(4)));
    assertThat(refusal(etcd(missing.workload(Workload.writes(100))).run())).isEmpty();
  }

  @Test
  void aRemovedLeaderHandsNothingOver() {
    assertThat(etcd(cluster(3, remove(1))).run(20))
        .allMatch(trial -> trial.traffic().sent("TimeoutNow") == 0)
        .allMatch(trial -> trial.leadership().unavailableNanos() > Time.millis(900));
  }

  @Test
  void aLeaderThatShutsDownHandsOverToThePeerConnectedLongest() {
    Step[] steps = {
      restart(new Target.Id(3), 1), restart(new Target.Id(2), 1), restart(new Target.Id(1), 1)
    };
    assertThat(etcd(cluster(3, steps)).outages(20)).hasSize(20).allMatch(o -> o.winner() == 3);
  }

  @Test
  void aRollingRestartCostsOneHandOverWithTheLeaderLastAndNoTimeoutInAnyOrder() {
    for (Step.Order order : Step.Order.values()) {
      List<Trial> trials = etcd(cluster(3, restart(Target.Word.ALL, 2).inOrder(order))).run(20);
      assertThat(trials).allMatch(trial -> trial.leadership().unavailableNanos() < Time.millis(20));
      if (order == Step.Order.LEADER_LAST) {
        assertThat(trials).allMatch(trial -> trial.leadership().leaderChanges() == 1);
      }
    }
  }
}
