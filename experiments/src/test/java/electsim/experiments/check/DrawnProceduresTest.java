package electsim.experiments.check;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.raft.Leader;
import electsim.core.engine.Simulator;
import electsim.core.model.Step;
import electsim.scenarios.Case;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DrawnProceduresTest {
  private static final int MOST_SCHEDULES = 50_000;

  private static Testbed testbed(String type, String nodes, Catalog catalog) {
    String text = "{\"nodes\": %s, \"algorithms\": [\"%s\"]}".formatted(nodes, type);
    Scenario scenario = Draft.parse(text.replace('\'', '"'), type, catalog).check();
    return new Testbed(scenario, scenario.cases().get(0));
  }

  private static Stream<Schedule> schedules(Testbed testbed, int count) {
    return LongStream.rangeClosed(1, count).mapToObj(testbed::draw);
  }

  /** Shrinks and explains the first schedule that makes committed logs differ. */
  private static String caught(String nodes, Predicate<Leader> mayBeginChange) {
    Testbed testbed =
        testbed("planted", nodes, Catalog.installed().with(new RashRaft(mayBeginChange)));
    Witness witness =
        schedules(testbed, MOST_SCHEDULES)
            .filter(Schedule::changesMembers)
            .map(schedule -> new Witness(Failure.DIVERGED_LOGS, schedule, testbed.run(schedule)))
            .filter(each -> each.outcome().failures().contains(each.failure()))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no schedule shows the bug"));
    Schedule shrunk = new Shrinker(testbed, 1_000_000).shrink(List.of(witness));

    assertThat(shrunk.size()).isLessThan(witness.schedule().size());
    return Explanation.of(testbed, shrunk, witness.failure());
  }

  @Test
  @Tag("long")
  void catchesTwoChangesAtOnce() {
    assertThat(caught("3", Leader::hasCommittedInTerm))
        .contains("while an operator", "commits another entry");
  }

  @Test
  @Tag("long")
  void catchesAChangeBeforeTheLeadersFirstCommit() {
    assertThat(caught("4", leader -> !leader.node().storage().hasUncommittedChange()))
        .contains("while an operator", "commits another entry");
  }

  @Test
  void drawsJustTheStepsThatAnAlgorithmHas() {
    String withObserver = "[{'id': 1}, {'id': 2}, {'id': 3}, {'id': 4, 'role': 'observer'}]";
    assertThat(verbs("raft", "3"))
        .containsExactlyInAnyOrder("wait", "restart", "stop", "start", "add", "remove", "transfer");
    assertThat(verbs("raft", withObserver)).contains("promote");
    assertThat(verbs("bully", withObserver)).containsExactlyInAnyOrder("wait", "restart");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'nodes': 5, 'algorithms': [{'type': 'raft', 'quorum': 3}]}",
        "{'nodes': 2, 'algorithms': ['etcd']}",
        "{'nodes': [{'id': 1}, {'id': 2}, {'id': 3, 'settings': {'weight': 3}}],"
            + " 'algorithms': ['zookeeper']}"
      })
  void leavesTheMembersAloneWhereAChangeCouldBeTheOperatorsMistake(String text) {
    Scenario scenario = Scenario.parse(text.replace('\'', '"'));
    assertThat(schedules(new Testbed(scenario, scenario.cases().get(0)), 20))
        .noneMatch(Schedule::changesMembers);
  }

  private static List<String> verbs(String type, String nodes) {
    return schedules(testbed(type, nodes, Catalog.installed()), 60)
        .flatMap(schedule -> schedule.steps().stream())
        .map(Step::action)
        .map(Step.Action::verb)
        .distinct()
        .toList();
  }

  @Test
  void aWrittenScheduleIsTheSameTrial() {
    Testbed testbed = testbed("etcd", "3", Catalog.installed());
    assertThat(schedules(testbed, 20))
        .allSatisfy(
            schedule -> {
              Case written = testbed.write(schedule).check().cases().get(0);
              Simulator simulator = new Simulator(written.setup(), written.protocol());
              assertThat(simulator.run(written.seed(), Schedule.TRIAL).events())
                  .isEqualTo(testbed.run(schedule).events());
            });
  }
}
