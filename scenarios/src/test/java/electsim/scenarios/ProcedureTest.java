package electsim.scenarios;

import static electsim.scenarios.Examples.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.core.api.Algorithm;
import electsim.core.model.Step;
import electsim.scenarios.format.StepFormat;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.ProcedureResult.Mishap;
import electsim.scenarios.results.ProcedureResult.Turn;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProcedureTest {
  private static final String RESTART = "{'do': 'restart', 'target': 'all', 'down': '2s'}";

  private static Draft taking(String algorithm, String steps) {
    return draft(
        "'nodes': [{'id': 1}, {'id': 2}, {'id': 3}, {'id': 4, 'role': 'spare'}], 'trials': 3,"
            + " 'algorithms': ['%s'], 'procedure': [%s]".formatted(algorithm, steps));
  }

  private static Result run(Draft draft) {
    return new Runner(1).run(draft.check()).results().get(0);
  }

  static Stream<String> algorithms() {
    return Catalog.installed().algorithms().stream().map(Algorithm::type);
  }

  @ParameterizedTest
  @MethodSource("algorithms")
  void everyAlgorithmSurvivesARollingRestartIdleOrUnderLoad(String algorithm) {
    Draft idle = taking(algorithm, RESTART);
    for (Draft draft : List.of(idle, idle.set("workload.writesPerSecond=10"))) {
      Result result = run(draft);

      assertThat(result.procedure().completed()).isEqualTo(3);
      assertThat(result.procedure().steps()).map(Turn::leader).containsExactly(0L, 0L, 3L);
      assertThat(result.procedure().remarks()).isEmpty();
      assertThat(result.procedure().durationMs().min()).isGreaterThan(3 * 2000);
      assertThat(result.unfinished()).isZero();
      assertThat(result.winners()).doesNotContainKey(4);
    }
  }

  @Test
  void aStepsCostIsWhatTheRunMeasures() {
    Result result = run(taking("consul", RESTART).set("workload.writesPerSecond=50"));
    Turn follower = result.procedure().steps().get(0);
    Turn leader = result.procedure().steps().get(2);

    assertThat(follower.unavailableMs().max()).isZero();
    assertThat(follower.clientOutageMs().max()).isLessThan(100);
    assertThat(leader.unavailableMs()).isEqualTo(result.unavailableMs());
    assertThat(leader.clientOutageMs().max())
        .isCloseTo(result.workload().outageMs().max(), withinPercentage(1));
    assertThat(leader.endMs()).isEqualTo(result.procedure().durationMs());
    assertThat(result.procedure().tolerance().min()).isZero();
  }

  @Test
  void aLeaderThatTakesOverWithTheVoteOfOneThatIsLeavingIsNotReplacedNeedlessly() {
    Draft withOneDead =
        taking("etcd", "{'do': 'restart', 'target': 'leader', 'down': '10s'}")
            .with("faults", List.of(Map.of("type", "crash", "target", "follower")));
    Result result = run(withOneDead.set("trials=10"));

    assertThat(result.leaderChanges().max()).isGreaterThan(1);
    assertThat(result.needlessElections().max()).isZero();
  }

  @Test
  void anExpectationReachesAnyTurn() {
    Scenario scenario =
        taking("raft", RESTART)
            .with(
                "expect",
                List.of(
                    Map.of("field", "procedure.tolerance.p50", "max", 0),
                    Map.of("field", "procedure.steps.1.unavailableMs.p90", "max", "1ms"),
                    Map.of("field", "procedure.steps.2.unavailableMs.p90", "max", "1ms"),
                    Map.of("field", "procedure.steps.3.unavailableMs.p90", "max", "1ms")))
            .check();

    assertThat(scenario.verdicts(new Runner(1).run(scenario)))
        .map(Verdict::met)
        .containsExactly(true, true, false, false);
  }

  @Test
  void aStuckProcedureNamesItsStepAndIsTheSameAtAnyThreadCount() {
    Scenario scenario =
        taking(
                "raft",
                "{'do': 'wait', 'for': '1s'}, {'do': 'stop', 'target': 'followers', 'timeout': '2s'}")
            .set("trials=40")
            .set("duration=5s")
            .check();
    Result result = new Runner(1).run(scenario).results().get(0);
    ProcedureResult procedure = result.procedure();

    assertThat(procedure.stuck()).isEqualTo(40);
    assertThat(procedure.completed()).isZero();
    assertThat(procedure.durationMs().p50()).isNull();
    assertThat(procedure.stuckAt())
        .map(Mishap::step, Mishap::trials)
        .containsExactly(tuple(2, 40L));
    assertThat(Json.tree(new Runner(3).run(scenario).results().get(0)))
        .isEqualTo(Json.tree(result));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'do': 'transfer', 'target': 2}                | procedure.0 is a step that bully does not have: transfer; it has stop, start
          {'do': 'add', 'target': 4, 'role': 'observer'} | bully does not have: add as an observer
          {'do': 'add', 'target': 'all'}                 | procedure.0.target must name the new members by id or by site
          {'do': 'add', 'target': 4, 'role': 'spare'}    | procedure.0.role cannot be "spare"
          {'do': 'reboot', 'target': 1}                  | procedure.0.do cannot be "reboot"
          {'type': 'stop', 'target': 1}                  | procedure.0 needs the key "do", which is one of stop, start
          {'do': 'stop'}                                 | procedure.0 needs the key "target"
          {'do': 'stop', 'target': 1, 'how': 'pause'}    | procedure.0.how cannot be "pause"
          {'do': 'stop', 'target': 1, 'down': '1s'}      | procedure.0.down is an unknown key
          {'do': 'stop', 'target': 1, 'then': 30}        | procedure.0.then needs a unit
          {'do': 'stop', 'target': 1, 'then': 'ready'}   | procedure.0.then must be "healthy", "whole" or a time
          {'do': 'stop', 'target': 'each'}               | "all" takes the members one at a time
          {'do': 'wait', 'for': '1s'}, {'do': 'stop', 'target': 9} | procedure.1 names node 9, which is not in nodes
          """)
  void aBadStepIsRefusedBeforeTheRun(String steps, String message) {
    assertThatThrownBy(() -> taking("bully", steps).check())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void onlyAProcedureCanRecurAndItThenNeedsADuration() {
    assertThatThrownBy(() -> taking("raft", "").set("procedureEvery=1h").check())
        .hasMessageContaining("procedureEvery needs a \"procedure\"");
    assertThatThrownBy(taking("raft", RESTART).set("procedureEvery=1h").check()::requireRunnable)
        .hasMessageContaining("needs a \"duration\"");
    assertThatThrownBy(taking("raft", RESTART).set("procedureEvery=1ms").set("duration=1h")::check)
        .hasMessageContaining("procedureEvery could make a trial take more steps than the limit");
  }

  @Test
  void pathsReachAStepAndItIsWrittenAsItWasRead() {
    Draft draft =
        taking("raft", RESTART + ", " + RESTART + ", {'do': 'wait', 'for': '1m'}")
            .set("procedure.0.order=Leader-First")
            .set("procedure.0.then=30s")
            .set("procedure.1.then=whole")
            .set("procedure.1.do=stop");
    List<Step> steps = draft.check().cases().get(0).setup().procedure().steps();
    Scenario rewritten = draft.with("procedure", StepFormat.write(steps)).check();

    assertThat(steps.get(0).order()).isEqualTo(Step.Order.LEADER_FIRST);
    assertThat(steps.get(0).thenNanos()).isEqualTo(30_000_000_000L);
    assertThat(steps.get(1).action()).isInstanceOf(Step.Stop.class);
    assertThat(rewritten.cases().get(0).setup().procedure().steps()).isEqualTo(steps);
  }
}
