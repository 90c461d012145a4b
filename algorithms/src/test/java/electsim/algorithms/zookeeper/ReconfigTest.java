package electsim.algorithms.zookeeper;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.latency;
import static electsim.algorithms.zookeeper.Ensembles.notes;
import static electsim.algorithms.zookeeper.Ensembles.sent;
import static electsim.core.model.AdminRequest.Kind.ADD_OBSERVER;
import static electsim.core.model.AdminRequest.Kind.ADD_VOTER;
import static electsim.core.model.AdminRequest.Kind.PROMOTE;
import static electsim.core.model.AdminRequest.Kind.REMOVE;
import static electsim.core.model.AdminRequest.Kind.TRANSFER;
import static electsim.core.model.Step.asking;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Fixtures;
import electsim.algorithms.Trials;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent.MembershipChanged;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes of members, restarts and wiped disks, under both elections. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ReconfigTest {
  @Parameter boolean optimized;

  private Trials trials(Setup.Builder setup) {
    return optimized ? Ensembles.optimized(setup) : Ensembles.zookeeper(setup);
  }

  private static Step start(int id) {
    return Step.of(new Step.Start(), new Target.Id(id));
  }

  private static Step stop(int id) {
    return Step.of(new Step.Stop(How.SHUTDOWN), new Target.Id(id));
  }

  private static Step pause(double seconds) {
    return Step.of(new Step.Wait(seconds(seconds)));
  }

  private static Step wipe(int id) {
    return Step.of(new Step.Restart(new Step.Stop(How.KILL), seconds(1), true), new Target.Id(id));
  }

  private static List<String> votersInTurn(Trials trials) {
    return events(trials.trace(1), MembershipChanged.class).stream()
        .map(change -> Arrays.toString(change.membership().voters()))
        .toList();
  }

  private static String refusal(Trials trials) {
    return trials.run().procedure().stuck().reason();
  }

  private static boolean isClean(Trial trial) {
    return trial.procedure().completed() && !trial.violations().any();
  }

  @Test
  void aServerJoinsAsAnObserverAndIsPromotedWithoutAnOutage() {
    Trials trials =
        trials(
            ensemble(3)
                .spares(1)
                .workload(Workload.writes(50))
                .procedure(
                    asking(ADD_OBSERVER, 4), start(4), asking(PROMOTE, 4), asking(REMOVE, 1)));

    assertThat(trials.run(10)).allMatch(trial -> isClean(trial) && trial.outages().isEmpty());
    assertThat(votersInTurn(trials)).endsWith("[1, 2, 3, 4]", "[2, 3, 4]");
  }

  /** It follows without a vote, so it counts towards the new quorum from the start. */
  @Test
  void aDeadVoterLeavesRoomOnlyForAServerThatRunsAlready() {
    Setup.Builder setup = ensemble(3).spares(1).faults(kill(1));
    Step add = asking(ADD_VOTER, 4).givingUpAfter(seconds(5));

    assertThat(refusal(trials(setup.procedure(pause(1), add)))).startsWith("NewConfigNoQuorum");
    assertThat(trials(setup.procedure(start(4), add)).run()).matches(ReconfigTest::isClean);
    assertThat(refusal(trials(setup.procedure(asking(ADD_OBSERVER, 4), start(4), add))))
        .as("an observer acknowledges nothing")
        .startsWith("NewConfigNoQuorum");
  }

  @Test
  void aRemovedLeaderNamesTheLowestVoterThatAcknowledged() {
    Trials trials = trials(ensemble(5).faults(kill(1)).procedure(pause(1), asking(REMOVE, 5)));

    for (Trial trial : trials.run(10)) {
      assertThat(trial).matches(ReconfigTest::isClean);
      assertThat(trial.outages())
          .singleElement()
          .matches(outage -> outage.winner() == 2, "won by 2")
          .matches(outage -> outage.electedNanos() < millis(30), "with no final wait");
    }
  }

  @Test
  void aChangeNeedsBothQuorumsAndBlocksTheNext() {
    Fault held = Fault.of(new Effect.SlowDisk(List.of(new Target.Id(1)), null)).lasting(seconds(3));
    Setup.Builder setup = ensemble(3).spares(1).faults(held);
    Step add = asking(ADD_VOTER, 4);
    Step hasty = add.givingUpAfter(millis(500)).asOptional();

    Turn turn = trials(setup.procedure(add)).run().procedure().turns().get(0);
    assertThat(turn.endNanos()).as("2 and 3 are no quorum of four").isGreaterThan(seconds(3));
    assertThat(
            refusal(trials(setup.procedure(hasty, asking(REMOVE, 2).givingUpAfter(millis(500))))))
        .startsWith("ReconfigInProgress");
  }

  @Test
  void theNextLeaderCompletesAChangeThatItHadSeen() {
    Trials trials =
        trials(
            ensemble(5)
                .network(latency(10))
                .faults(kill(5).startingAt(millis(15)))
                .procedure(asking(REMOVE, 1).givingUpAfter(millis(500)).asOptional(), pause(2)));

    assertThat(sent(trials.trace(1), Packet.Activate.class)).isEmpty();
    assertThat(votersInTurn(trials)).endsWith("[2, 3, 4, 5]");
  }

  @Test
  void aServerThatMissedEveryChangeFindsTheNewLeader() {
    Setup.Builder setup =
        ensemble(3)
            .spares(2)
            .faults(isolate(1).lasting(seconds(30)))
            .duration(seconds(150))
            .procedure(
                start(4).then(seconds(1)),
                start(5).then(seconds(1)),
                asking(ADD_VOTER, 4).then(seconds(1)),
                asking(ADD_VOTER, 5).then(seconds(1)),
                asking(REMOVE, 2).then(seconds(1)),
                asking(REMOVE, 3));

    assertThat(trials(setup).run(5)).allMatch(trial -> isClean(trial) && trial.recovered());
  }

  /**
   * Both as ZooKeeper 3.9.6 does. Under Raft's election, the leader's word alone brings it back.
   */
  @Test
  void aServerThatHoldsAnOpenChangeCannotRejoin() {
    Fault frozen = Fixtures.stop(How.PAUSE, 1).startingAt(seconds(4.9)).lasting(seconds(12));
    Step[] promotion = {
      asking(ADD_OBSERVER, 4).then(0),
      start(4).then(seconds(5)),
      asking(PROMOTE, 4).givingUpAfter(seconds(60))
    };
    Trial promoted = trials(ensemble(3).spares(1).faults(frozen).procedure(promotion)).run();
    Step removal = asking(REMOVE, 1).givingUpAfter(seconds(1)).asOptional();
    Fault cut = isolate(3).lasting(seconds(15));
    Trial removed = trials(ensemble(3).faults(cut).procedure(removal).duration(seconds(200))).run();

    assertThat(promoted.procedure().completed()).isEqualTo(optimized);
    assertThat(removed.available()).isTrue();
    assertThat(removed.recovered()).isEqualTo(optimized);
  }

  @Test
  void otherChangesAreRefusedWithTheReason() {
    Step[] toOne = {asking(REMOVE, 1), asking(REMOVE, 2).givingUpAfter(seconds(2))};
    Step add = asking(ADD_VOTER, 2).givingUpAfter(seconds(2));

    assertThat(refusal(trials(ensemble(3).procedure(toOne)))).contains("standaloneEnabled");
    assertThat(trials(ensemble(3).procedure(toOne)).with("standaloneEnabled", false).run())
        .matches(ReconfigTest::isClean);
    assertThat(refusal(trials(ensemble(3).procedure(add)).with(1, "weight", 2)))
        .contains("majority");
    assertThat(refusal(trials(ensemble(1).spares(1).procedure(add)))).contains("standalone server");
    assertThat(trials(ensemble(3)).protocol().adminRequests()).doesNotContain(TRANSFER);
  }

  @Test
  void aRemovedServerFollowsOnButCannotStartAgain() {
    Setup.Builder setup =
        ensemble(3).procedure(asking(REMOVE, 1), pause(5), stop(1), start(1), pause(1));

    assertThat(notes(trials(setup).trace(1), "gives up on leader")).isEmpty();
    assertThat(trials(setup).run().procedure().turns())
        .anyMatch(turn -> turn.remark().contains("not in its list of servers"));
  }

  @Test
  void aRollingRestartCostsOneElectionWithTheLeaderLast() {
    Step restart = Step.of(Step.Restart.DEFAULT, Target.Word.ALL);

    assertThat(
            trials(ensemble(3).observers(1).workload(Workload.writes(5)).procedure(restart)).run(5))
        .allMatch(trial -> isClean(trial) && trial.outages().size() == 1);
  }

  /** It has no tree to load, but must receive one and write it, a second each. */
  @Test
  void aWipedServerGetsASnapshot() {
    Trial trial = trials(ensemble(3).procedure(wipe(1))).with("dataSize", 100_000_000L).run();

    assertThat(trial).matches(ReconfigTest::isClean);
    assertThat(trial.procedure().turns().get(0).endNanos()).isBetween(seconds(3), seconds(3.5));
  }

  /** It votes as if it had never held them, and makes a quorum with a server that lags. */
  @Test
  void aWipedVoterCanCostAcknowledgedWrites() {
    Setup.Builder setup =
        ensemble(3)
            .workload(Workload.writes(20))
            .faults(kill(1).lasting(seconds(3)), kill(3).startingAt(seconds(2.5)))
            .procedure(pause(2.5), wipe(2));

    assertThat(trials(setup).with("roleShutdown", exactly(3)).run().violations().any()).isTrue();
  }
}
