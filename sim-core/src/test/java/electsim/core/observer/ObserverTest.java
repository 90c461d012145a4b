package electsim.core.observer;

import static electsim.core.Stage.node;
import static electsim.core.Stage.trio;
import static electsim.core.model.Target.Word.LEADER;
import static electsim.core.model.Time.MINUTE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static electsim.core.result.Outage.ABSENT;
import static electsim.core.result.Outage.UNFINISHED;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.Stage;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.engine.Simulator;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.result.Cause;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.result.Violation;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObserverTest {
  private static final Fault CRASH = Fault.stop(How.CRASH, LEADER);
  private static final Cause CRASH_OF_ONE = new Cause.ByFault(CRASH.effect(), "crash 1");

  private final Stage stage = new Stage();

  /** Node 2 stands, then wins 10 ms later, is followed by 3 after 20 and is ready after 30. */
  private void electNodeTwo(double atMillis, long term) {
    stage.at(atMillis, 2, c -> c.report().stand(term));
    stage.at(atMillis, 2, c -> c.send(3, new Stage.Vote()));
    stage.at(atMillis + 10, 2, c -> c.report().win(term));
    stage.at(atMillis + 15, 2, c -> c.send(3, new Stage.Vote()));
    stage.at(atMillis + 20, 3, c -> c.report().follow(2, term));
    stage.at(atMillis + 30, 2, c -> c.report().ready());
  }

  @Test
  void timesEachPhaseOfAnOutage() {
    stage.at(50, 3, c -> c.report().stand(2)).at(60, 3, c -> c.report().win(2));
    electNodeTwo(100, 3);
    stage.at(200, 4, c -> c.report().follow(2, 3));

    Trial trial = stage.run(trio().observers(1).duration(0).faults(CRASH));

    assertThat(trial.outages())
        .containsExactly(
            new Outage(
                0,
                millis(50),
                millis(60),
                millis(110),
                millis(130),
                millis(200),
                1,
                2,
                2,
                CRASH_OF_ONE));
    assertThat(trial.simulatedNanos()).isEqualTo(millis(200));
    assertThat(trial.leadership().leaderChanges()).isEqualTo(2);
    assertThat(trial.leadership().needlessElections()).isZero();
    assertThat(trial.leadership().unavailableNanos()).isEqualTo(millis(130));
    assertThat(trial.leadership().staleLeaderNanos()).isEqualTo(millis(70));
    assertThat(List.of(0, 1, 2, 3).stream().map(trial.leadership()::leaderlessNanos))
        .containsExactly(0L, millis(130), millis(130), millis(200));
  }

  @Test
  void anOutageThatTheOldLeaderEndsHasOnlyItsLength() {
    stage.at(5, 2, c -> c.report().suspect());
    Fault pause = Fault.stop(How.PAUSE, LEADER).lasting(millis(40));
    Trial trial = stage.run(trio().faults(pause));
    assertThat(trial.outages())
        .containsExactly(
            new Outage(
                0,
                ABSENT,
                ABSENT,
                ABSENT,
                millis(40),
                ABSENT,
                ABSENT,
                ABSENT,
                1,
                new Cause.ByFault(pause.effect(), "pause 1")));
  }

  @Test
  void anOutageThatNeverEndsIsKept() {
    stage.at(5, 2, c -> c.report().suspect());
    Trial trial = stage.run(trio().duration(0).faults(CRASH));
    long never = UNFINISHED;
    assertThat(trial.outages())
        .containsExactly(
            new Outage(
                0,
                millis(5),
                never,
                never,
                never,
                never,
                never,
                never,
                Member.NOBODY,
                CRASH_OF_ONE));
    assertThat(trial.simulatedNanos()).isEqualTo(5 * MINUTE);
    assertThat(trial.recovered()).isFalse();
  }

  @Test
  void anOutageOpenAtTheEndOfTheDurationIsTimedButNothingElseCounts() {
    electNodeTwo(3_000, 2);
    Trial trial = stage.run(trio().duration(seconds(1)).faults(CRASH));
    assertThat(trial.outages().get(0).servingNanos()).isEqualTo(millis(3_030));
    assertThat(trial.leadership().unavailableNanos()).isEqualTo(seconds(1));
    assertThat(trial.leadership().leaderChanges()).isZero();
    assertThat(trial.traffic().messages()).isZero();
  }

  @Test
  void leadershipLostWhileSettlingIsAnOutageOpenAtTimeZero() {
    stage.at(-500, 1, c -> c.report().suspect());
    electNodeTwo(-20, 2);
    Trial trial = stage.run(trio().duration(seconds(1)));
    Outage outage = trial.outages().get(0);
    assertThat(List.of(outage.startNanos(), outage.electedNanos(), outage.servingNanos()))
        .containsExactly(0L, 0L, millis(10));
    assertThat(trial.traffic().messages()).isZero();
    assertThat(trial.leadership().leaderChanges()).isZero();
  }

  @Test
  void aCutEitherWayOrHeldSyncsStopALeaderServing() {
    Effect deaf =
        new Effect.Cut(List.of(node(2), node(3)), List.of(node(1)), 1, Effect.Cut.Scope.ONE_WAY);
    Effect lossy =
        new Effect.Cut(List.of(node(2), node(3)), List.of(node(1)), 0.9, Effect.Cut.Scope.ONE_WAY);
    Effect held = new Effect.SlowDisk(List.of(node(2), node(3)), null);
    assertThat(
            List.of(deaf, lossy, held).stream()
                .map(effect -> stage.run(trio().faults(Fault.of(effect).lasting(seconds(2)))))
                .map(trial -> trial.leadership().unavailableNanos()))
        .containsExactly(seconds(2), 0L, seconds(2));
  }

  @Test
  void observersAreNoPartOfAQuorum() {
    Fault followers = Fault.stop(How.KILL, node(2), node(3));
    assertThat(stage.run(trio().observers(2).faults(followers)).outages()).hasSize(1);
  }

  @Test
  void anElectionIsNeedlessUnlessTheOldLeaderWasStoppedOrCutOff() {
    electNodeTwo(100, 2);
    Fault pause = Fault.stop(How.PAUSE, LEADER);
    assertThat(
            List.of(pause.lasting(seconds(1)), pause, CRASH.lasting(1), Fault.isolate(LEADER))
                .stream()
                .map(fault -> stage.run(trio().faults(fault)).leadership().needlessElections()))
        .containsExactly(1L, 0L, 0L, 0L);
  }

  @Test
  void twoServingLeadersAreSplitBrain() {
    electNodeTwo(100, 2);
    stage.quorum(1).at(500, 1, c -> c.report().follow(2, 2));
    Trial trial = stage.run(trio());
    assertThat(trial.violations().all()).containsExactly(Violation.SPLIT_BRAIN);
    assertThat(trial.leadership().splitBrainNanos()).isEqualTo(millis(370));
    assertThat(trial.leadership().unavailableNanos()).isEqualTo(millis(370));
    assertThat(trial.outages()).isEmpty();
  }

  @Test
  void anOverlapThatTakesNoTimeIsNotSplitBrain() {
    electNodeTwo(100, 2);
    stage.quorum(1).at(100, 1, c -> c.after(millis(30), "yield", () -> c.report().follow(2, 2)));
    assertThat(stage.run(trio()).violations().any()).isFalse();
  }

  @Test
  void aDeposedLeaderThatStillClaimsOfficeIsOnlyStale() {
    electNodeTwo(100, 2);
    Trial trial = stage.run(trio().faults(Fault.isolate(LEADER)));
    assertThat(trial.violations().any()).isFalse();
    assertThat(trial.leadership().staleLeaderNanos()).isEqualTo(MINUTE);
  }

  @Test
  void twoWinnersOfOneTermAreAViolationEvenIfTheyNeverMeet() {
    electNodeTwo(100, 1);
    assertThat(stage.run(trio().faults(CRASH)).violations().twoLeadersInTerm()).isTrue();
  }

  @Test
  void allMayAgreeOnAWinnerBeforeItIsReady() {
    electNodeTwo(100, 2);
    Outage outage = stage.run(trio().faults(CRASH)).outages().get(0);
    assertThat(List.of(outage.agreedNanos(), outage.servingNanos()))
        .containsExactly(millis(120), millis(130));
  }

  @Test
  void agreementWaitsForAPendingWinner() {
    stage.at(10, 2, c -> c.report().winPending(2)).at(10, 2, c -> c.report().ready());
    stage.at(20, 3, c -> c.report().follow(2, 2)).at(90, 2, c -> c.report().follow(2, 2));
    Outage outage = stage.run(trio().faults(CRASH)).outages().get(0);
    assertThat(List.of(outage.servingNanos(), outage.agreedNanos()))
        .containsExactly(millis(20), millis(90));
  }

  @Test
  void committedLogsMustAgreeEvenAcrossARestart() {
    Log shared = Log.EMPTY.append(1, null);
    stage.at(10, 1, c -> c.clients().applied(shared.append(1, null)));
    stage.at(20, 2, c -> c.clients().applied(shared));
    stage.at(30, 3, c -> c.clients().applied(Log.EMPTY.append(1, null).appendEmpty(2)));
    assertThat(stage.run(trio()).violations().any()).isFalse();

    stage.at(40, 2, c -> c.clients().applied(shared.append(2, null)));
    Fault others = Fault.stop(How.KILL, node(1), node(3)).startingAt(millis(35));
    assertThat(stage.run(trio().faults(others)).violations().all())
        .containsExactly(Violation.DIVERGED_LOGS);
  }

  @Test
  void aLeaderIsJudgedByItsOwnMembership() {
    Membership alone = Membership.of(new int[] {1}, new int[] {2});
    stage.at(10, 2, c -> c.report().membership(alone));
    stage.at(300, 1, c -> c.report().membership(alone));
    Fault followers = Fault.stop(How.KILL, node(2), node(3)).startingAt(millis(100));
    assertThat(stage.run(trio().faults(followers)).outages())
        .extracting(Outage::servingNanos)
        .containsExactly(millis(200));
  }

  @Test
  void aChangeThatCostsTheQuorumIsStillSeen() {
    Membership six = Membership.of(new int[] {1, 2, 3, 4, 5, 6}, new int[0]);
    stage.at(10, 1, c -> c.report().membership(six));
    List<TraceEvent> trace = new ArrayList<>();
    new Simulator(trio().duration(seconds(1)).build(), stage).trace(1, 1, trace::add);
    assertThat(trace).contains(new TraceEvent.MembershipChanged(millis(10), six));
  }

  @Test
  void aRemovedNodeNeedNotAgreeAndLacksNoLeader() {
    Membership pair = Membership.of(new int[] {1, 2}, new int[0]);
    stage.at(10, 1, c -> c.report().membership(pair));
    stage.at(20, 3, c -> c.report().suspect()).at(50, 3, c -> c.report().membership(pair));
    Trial trial = stage.run(trio());
    assertThat(trial.recovered()).isTrue();
    assertThat(trial.leadership().leaderlessNanos(2)).isEqualTo(millis(30));
  }
}
