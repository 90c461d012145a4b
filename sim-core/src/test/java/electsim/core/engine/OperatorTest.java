package electsim.core.engine;

import static electsim.core.Stage.node;
import static electsim.core.model.AdminRequest.Kind.ADD_OBSERVER;
import static electsim.core.model.AdminRequest.Kind.ADD_VOTER;
import static electsim.core.model.AdminRequest.Kind.PROMOTE;
import static electsim.core.model.AdminRequest.Kind.REMOVE;
import static electsim.core.model.Target.Word.ALL;
import static electsim.core.model.Target.Word.LEADER;
import static electsim.core.model.Time.MINUTE;
import static electsim.core.model.Time.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.core.Stage;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Procedure;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures;
import electsim.core.result.ProcedureFigures.Stuck;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.core.result.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorTest {
  private static final Step.Stop STOP = new Step.Stop(How.SHUTDOWN);
  private static final Step.Start START = new Step.Start();
  private static final Step RESTART_ALL = Step.of(Step.Restart.DEFAULT, ALL);

  /** Three voters led by node 2, and node 4 as a spare. */
  private static Setup.Builder taking(Step... steps) {
    return Stage.trio().spares(1).initialLeader(2).duration(0).procedure(steps);
  }

  private static Trial run(Setup.Builder builder, Consumer<Committee> script) {
    Setup setup = builder.build();
    Committee committee = new Committee(setup);
    script.accept(committee);
    return new Simulator(setup, committee).run(1, 1);
  }

  private static ProcedureFigures run(Setup.Builder builder) {
    return run(builder, committee -> {}).procedure();
  }

  @ParameterizedTest
  @CsvSource({
    "LEADER_LAST,  1 3 2, false false true",
    "LEADER_FIRST, 2 1 3, true true false",
    "ID,           1 2 3, false true false",
    "REVERSE_ID,   3 2 1, false true true"
  })
  void theMembersAreTakenOnceEachInOrder(Step.Order order, String nodes, String led) {
    List<Turn> turns = run(taking(RESTART_ALL.inOrder(order))).turns();

    assertThat(turns).map(turn -> "" + turn.node()).containsExactly(nodes.split(" "));
    assertThat(turns).map(turn -> "" + turn.led()).containsExactly(led.split(" "));
    assertThat(turns).allMatch(turn -> turn.unavailableNanos() == (turn.led() ? SECOND : 0));
  }

  @Test
  void healthyMeansCaughtUpAndTheTrialEndsWithTheProcedure() {
    Trial trial = run(taking(RESTART_ALL), committee -> {});

    assertThat(trial.procedure().completed()).isTrue();
    assertThat(trial.procedure().roundNanos()).containsExactly(trial.simulatedNanos());
    assertThat(trial.simulatedNanos()).isCloseTo(3 * (5 + 3) * SECOND, withinPercentage(0.5));
    assertThat(trial.procedure().turns()).map(Turn::tolerance).containsExactly(0, 0, 0);
    assertThat(trial.outages()).map(o -> o.cause().description()).containsExactly("restart 2");
  }

  @Test
  void aNodeThatHasNotCaughtUpIsNoHelpToAHastyOperator() {
    List<Turn> turns = run(taking(RESTART_ALL.then(2 * SECOND))).turns();

    assertThat(turns).map(Turn::beginNanos).containsExactly(0L, 7 * SECOND, 14 * SECOND);
    assertThat(turns).map(Turn::tolerance).containsExactly(0, -1, -1);
  }

  @Test
  void aSpareJoinsTheMembershipOfItsFirstStart() {
    List<String> joined = new ArrayList<>();
    Trial trial =
        run(
            taking(
                Step.asking(ADD_OBSERVER, 4),
                Step.of(START, ALL),
                Step.asking(PROMOTE, 4),
                Step.asking(REMOVE, 1),
                Step.of(Step.Restart.DEFAULT, node(3), node(4)),
                Step.of(new Step.Restart(STOP, SECOND, true), node(3))),
            committee -> committee.onBoot = c -> joined.add(c.id() + ": " + c.joining()));

    assertThat(trial.procedure().completed()).isTrue();
    assertThat(joined)
        .containsExactly(
            "4: voters [1, 2, 3], observers [4]",
            "3: null",
            "4: voters [1, 2, 3], observers [4]",
            "3: voters [2, 3, 4]");
  }

  @Test
  void aVoterThatIsAddedBeforeItRunsUsesUpTheTolerance() {
    List<Turn> turns =
        run(taking(Step.of(new Step.Wait(SECOND)), Step.asking(ADD_VOTER, 4))).turns();

    assertThat(turns).map(Turn::tolerance).containsExactly(1, 0);
  }

  @Test
  void aFaultsWordsFollowTheMembership() {
    Fault followers = Fault.stop(How.KILL, Target.Word.FOLLOWERS).startingAt(MINUTE);
    Setup setup =
        taking(Step.asking(ADD_VOTER, 4), Step.of(START, ALL), Step.asking(REMOVE, 1))
            .faults(followers)
            .build();

    assertThat(new Simulator(setup, new Committee(setup)).run(1, 1).outages())
        .map(outage -> outage.cause().description())
        .containsExactly("kill 3 4");
  }

  @Test
  void aRefusedRequestIsMadeEverySecondUntilTheTimeout() {
    List<Long> asked = new ArrayList<>();
    Consumer<Committee> refusing =
        committee ->
            committee.grants =
                (context, reply) -> {
                  asked.add(context.nowNanos());
                  reply.refuse("unhealthy cluster");
                  return false;
                };
    Step add = Step.asking(ADD_VOTER, 4).givingUpAfter(3 * SECOND);
    Trial stuck = run(taking(add, RESTART_ALL), refusing);

    assertThat(asked).containsExactly(0L, SECOND, 2 * SECOND);
    assertThat(stuck.procedure().stuck()).isEqualTo(new Stuck(1, "add 4", "unhealthy cluster"));
    assertThat(stuck.procedure().roundNanos()).containsExactly(Outage.UNFINISHED);
    assertThat(stuck.simulatedNanos()).isEqualTo(3 * SECOND);

    ProcedureFigures heedless = run(taking(add.asOptional(), RESTART_ALL), refusing).procedure();
    assertThat(heedless.completed()).isTrue();
    assertThat(heedless.turns().get(0).remark()).endsWith("unhealthy cluster");
  }

  @Test
  void aRequestWaitsForALeader() {
    Trial trial = run(taking(Step.of(STOP, LEADER).then(1), Step.asking(REMOVE, 2)), c -> {});

    assertThat(trial.procedure().roundNanos()).containsExactly(SECOND + 1);
  }

  @Test
  void aClusterThatNeverHealsLeavesTheProcedureStuckAndGetsTheUsualTime() {
    Trial trial = run(taking(Step.of(STOP, node(1), node(3))), committee -> {});

    assertThat(trial.procedure().stuck())
        .isEqualTo(new Stuck(1, "stop 3", "there is no one serving leader"));
    assertThat(trial.simulatedNanos()).isEqualTo(10 * MINUTE);
  }

  @Test
  void stoppingTwiceIsStoppingOnceAndStartChoosesAmongTheStopped() {
    ProcedureFigures figures =
        run(
            taking(
                Step.of(STOP, LEADER),
                Step.of(STOP, node(2)),
                Step.of(START, LEADER),
                Step.of(START, ALL)));

    assertThat(figures.turns()).map(Turn::node).containsExactly(2, 2, 2, -1);
    assertThat(figures.turns()).map(Turn::remark).endsWith("", "it found no node to take");
    assertThat(figures.turns().get(3).tolerance()).isEqualTo(1);
  }

  @Test
  void aNodeThatDoesNotComeBackIsRemarkedOn() {
    Step restart = Step.of(Step.Restart.DEFAULT, node(3));
    Trial panics = run(taking(restart), c -> c.onBoot = context -> context.exit("panic"));
    ProcedureFigures dead = run(taking(restart).faults(Fault.stop(How.CRASH, node(3))));

    assertThat(panics.procedure().turns())
        .map(Turn::remark)
        .containsExactly("the node exited: panic");
    assertThat(dead.turns()).map(Turn::remark).containsExactly("a fault keeps the node down");
  }

  @Test
  void onlyAnOperatorWhoWaitsForAWholeClusterMindsADeadMember() {
    Fault death = Fault.stop(How.CRASH, node(2)).startingAt(7 * SECOND);
    ProcedureFigures heedless = run(taking(RESTART_ALL).initialLeader(3).faults(death));
    ProcedureFigures careful =
        run(taking(RESTART_ALL.then(Step.UNTIL_WHOLE)).initialLeader(3).faults(death));

    assertThat(heedless.turns()).map(Turn::node).containsExactly(1, 2, 3);
    assertThat(careful.stuck()).isEqualTo(new Stuck(1, "restart 1", "node 2 is not running"));
    assertThat(run(taking(Step.of(STOP, node(1)).then(Step.UNTIL_WHOLE))).completed()).isTrue();
  }

  @Test
  void aProcedureRecursFromStartToStartAndALastRoundCutShortDoesNotCount() {
    Procedure hourly = new Procedure(List.of(RESTART_ALL), MINUTE);
    ProcedureFigures figures = run(taking().procedure(hourly).duration(130 * SECOND));

    assertThat(figures.completed()).isTrue();
    assertThat(figures.roundNanos()).hasSize(2);
    assertThat(figures.turns()).map(Turn::place).containsExactly(1, 2, 3, 1, 2, 3, 1);
  }

  @Test
  void aProcedureThatOutlastsTheDurationIsNeitherCompletedNorStuck() {
    ProcedureFigures figures = run(taking(RESTART_ALL).duration(10 * SECOND));

    assertThat(figures.completed()).isFalse();
    assertThat(figures.stuck()).isNull();
    assertThat(figures.turns().get(1).endNanos()).isEqualTo(Outage.UNFINISHED);
  }
}
