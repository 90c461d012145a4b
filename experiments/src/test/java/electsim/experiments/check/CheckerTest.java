package electsim.experiments.check;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.Fault;
import electsim.core.model.Time;
import electsim.core.result.Cap;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckerTest {
  private static Scenario scenario(int nodes, String algorithm, int schedules) {
    return Scenario.parse(
        "{\"nodes\": %d, \"algorithms\": [%s], \"trials\": %d}"
            .formatted(nodes, algorithm.replace('\'', '"'), schedules));
  }

  private static CheckResult check(Scenario scenario) {
    return Checker.check(scenario, new Runner()).results().get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'bully'",
        "{'type': 'zen', 'minimum_master_nodes': 1}",
        "{'type': 'raft', 'quorum': 2}",
        "{'type': 'zookeeper', 'quorum': 2}"
      })
  void findsSplitBrainAndShrinksItToAScenarioThatRuns(String algorithm) {
    Finding finding = check(scenario(5, algorithm, 200)).findings().get(0);
    Scenario written = Scenario.parse(Json.pretty(finding.counterexample()));
    Result replayed = new Runner(1).run(written).results().get(0);

    assertThat(finding.failure()).isEqualTo(Failure.SPLIT_BRAIN);
    assertThat(finding.explanation()).startsWith("With a ").contains("serve as leaders together");
    assertThat(written.cases().get(0).setup().faults()).hasSizeBetween(1, 2);
    assertThat(replayed.trials()).isEqualTo(1);
    assertThat(replayed.violations().splitBrain()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"raft", "etcd", "consul", "zookeeper", "raft-optimized", "zookeeper-optimized"})
  void findsNothingInASafeAlgorithm(String type) {
    CheckResult result = check(scenario(5, "'" + type + "'", 100));

    assertThat(result.findings()).noneMatch(finding -> finding.failure().isFatal());
    assertThat(result.schedules()).isEqualTo(100);
    assertThat(result.capped()).isZero();
  }

  @Test
  @Tag("long")
  void zenLosesWritesEvenWithAMajority() {
    assertThat(check(scenario(3, "'zen'", 100)).findings())
        .anyMatch(finding -> finding.failure() == Failure.LOST_WRITES);
  }

  @Test
  void theResultsDoNotDependOnTheThreads() {
    Scenario scenario = scenario(5, "{'type': 'raft', 'quorum': 2}", 1000);
    CheckReport alone = Checker.check(scenario, new Runner(1));

    assertThat(Checker.check(scenario, new Runner(3))).isEqualTo(alone);
    assertThat(alone.results().get(0).schedules())
        .as("it stops at split brain")
        .isLessThanOrEqualTo(200);
  }

  @Test
  void aClusterThatCanNeverElectNeedsNoFault() {
    Scenario scenario = scenario(3, "'etcd'", 2).with("start", "cold").with("network.loss", 1);

    assertThat(check(scenario).findings())
        .extracting(Finding::explanation)
        .containsExactly("With no fault at all, no leader is serving 300s after the start.");
  }

  @Test
  void aStrandedNodeIsReportedButFailsNothing() {
    Scenario sleepyObserver =
        Scenario.parse(
            """
            {"nodes": [{"id": 1}, {"id": 2}, {"id": 3}, {"id": 4, "role": "observer"}], "trials": 8,
             "algorithms": [{"type": "zookeeper", "observer.election.DelayMs": "10h"}]}
            """);
    CheckReport report = Checker.check(sleepyObserver, new Runner());

    assertThat(report.failed()).isFalse();
    assertThat(report.findings())
        .singleElement()
        .matches(finding -> finding.failure() == Failure.STRANDED_NODE)
        .matches(finding -> !finding.file().equals(CheckReport.COUNTEREXAMPLE))
        .matches(finding -> finding.explanation().contains("serves without node 4"));
  }

  @Test
  void findsTheFaultThatBreaksAScenariosOwnProcedure() {
    Scenario sleepyObserver =
        Scenario.parse(
            """
            {"nodes": [{"id": 1}, {"id": 2}, {"id": 3}, {"id": 4, "role": "observer"}], "trials": 8,
             "algorithms": [{"type": "zookeeper", "observer.election.DelayMs": "10h"}],
             "procedure": [{"do": "restart", "target": "follower", "timeout": "20s"}]}
            """);
    Finding finding = check(sleepyObserver).findings().get(0);
    Scenario written = Scenario.parse(Json.pretty(finding.counterexample()));

    assertThat(finding.failure()).isEqualTo(Failure.STUCK_PROCEDURE);
    assertThat(finding.faults()).isEqualTo(1);
    assertThat(finding.explanation()).endsWith("is stuck: node 4 does not follow the leader.");
    assertThat(new Runner(1).run(written).results().get(0).procedure().stuck()).isEqualTo(1);
  }

  @Test
  void aProcedureIsNotBrokenByFaultsThatMerelyOutlastItsTimeout() {
    List<Map<String, String>> restart =
        List.of(Map.of("do", "restart", "target", "all", "down", "100ms", "timeout", "3s"));

    assertThat(check(scenario(3, "'raft'", 40).with("procedure", restart)).findings()).isEmpty();
  }

  @Test
  void aCappedScheduleIsCountedAndIsNoFailure() {
    CheckResult result = check(scenario(5, "'raft'", 10).with("maxEvents", 20));

    assertThat(result.capped()).isPositive();
    assertThat(result.caps()).containsExactly(Cap.EVENTS);
    assertThat(result.findings()).isEmpty();
  }

  @Test
  void variantsThatDifferOnlyInTheirFaultsAreSearchedOnce() {
    Scenario scenario =
        Scenario.parse(
            """
            {"nodes": 3, "algorithms": ["raft"], "trials": 5, "duration": "1s",
             "faults": [{"type": "kill", "target": "leader"}],
             "variants": {"killed": {}, "silent": {"faults.0.type": "crash"}, "big": {"nodes": 5}}}
            """);

    assertThat(Checker.check(scenario, new Runner(1)).results())
        .extracting(CheckResult::variant)
        .containsExactly("killed", "big");
  }

  @Test
  void schedulesUseEveryTypeOfFaultAndAllOfThemEnd() {
    Scenario scenario = scenario(5, "'raft'", 1);
    Testbed testbed = new Testbed(scenario, scenario.cases().get(0));
    List<Fault> faults =
        LongStream.rangeClosed(1, 100)
            .mapToObj(testbed::draw)
            .flatMap(schedule -> schedule.faults().stream())
            .toList();

    assertThat(faults.stream().map(fault -> fault.effect().type()).distinct()).hasSize(8);
    assertThat(faults).allMatch(fault -> fault.length() != null && !fault.recursForEver());
  }

  @Test
  void shrinkingLeavesOneFaultAtTimeZeroWithARoundLength() {
    Finding finding = check(scenario(3, "'bully'", 10)).findings().get(0);
    Case written = Scenario.parse(Json.pretty(finding.counterexample())).cases().get(0);

    assertThat(written.setup().faults())
        .singleElement()
        .matches(fault -> fault.every() == null && Timing.at(fault) == 0)
        .matches(fault -> Timing.length(fault) % Time.millis(10) == 0);
  }
}
