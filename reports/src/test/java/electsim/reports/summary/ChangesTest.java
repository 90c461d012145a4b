package electsim.reports.summary;

import static electsim.reports.summary.Runs.CRASH;
import static electsim.reports.summary.Runs.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A comparison tells all that changed, the gravest first, and no noise. */
class ChangesTest {
  @Test
  void aCuredSplitBrainComesBeforeItsPrice() {
    Scenario unsafe =
        scenario(
            """
            'nodes': 5, 'initialLeader': 1, 'algorithms': [{'type': 'raft', 'quorum': 2}],
            'faults': [{'type': 'partition', 'groups': [[1, 2]], 'for': '2s'}], 'duration': '3s',
            'trials': 20, 'workload': {'writesPerSecond': 20}, 'deadline': '100ms',
            'expect': [{'field': 'violations.splitBrain', 'max': 0}]""");

    assertThat(compare(unsafe, unsafe.with("algorithms.quorum", 3)))
        .containsSubsequence(
            "raft, after: it no longer has split brain: 0 of 20 trials, against 20 of 20",
            "no longer has lost writes",
            "now meets the expectation that violations.splitBrain is at most 0",
            "The time unavailable in a trial falls",
            "median time without a successful write rises",
            "It has 20 outages",
            "trials past the deadline rises from 0% to 100%");
  }

  @Test
  void lostSessionsAreTold() {
    Scenario patient =
        scenario(
            """
            'nodes': 3, 'algorithms': ['zookeeper'], 'duration': '20s', 'trials': 20,
            'faults': [{'type': 'partition', 'groups': [['follower']]}],
            'workload': {'sessions': {'timeout': '30s'}}""");

    assertThat(compare(patient, patient.with("workload.sessions.timeout", "4s")))
        .containsPattern("after: the share of sessions that survive falls from 100% to [5-7]\\d%");
  }

  @Test
  void aTailFallsThoughItsIntervalIsOpenAndNewAlgorithmsAreNamed() {
    Scenario before =
        scenario(CRASH + "'algorithms': ['raft', 'zookeeper', 'bully'], 'trials': 200");
    Scenario after =
        before
            .with("algorithms", List.of("raft", "zookeeper", "etcd"))
            .with("algorithms.syncLimit", 2);

    assertThat(compare(before, after))
        .containsPattern("The outage at p99 falls from 10\\.\\d s to 4\\.\\d+ s")
        .containsSubsequence(
            "zookeeper, after: the median outage falls",
            "raft, after: the median outage stays at",
            "Added in after: etcd.",
            "Removed in after: bully.");
  }

  /**
   * Each trial has one of two kinds of outage, since its first fault takes a near or a far node.
   */
  @Test
  void correlatedOutagesOfAnotherSeedAreNoChangeEvenAsTheFirstReleaseStoredThem()
      throws JsonProcessingException {
    Scenario scenario =
        scenario(
            """
            'nodes': [{'id': 1, 'site': 'a'}, {'id': 2, 'site': 'a'}, {'id': 3, 'site': 'a'},
                      {'id': 4, 'site': 'a'}, {'id': 5, 'site': 'b'}],
            'algorithms': ['zookeeper'], 'network': {'rtt': {'a': {'b': '70ms'}}},
            'faults': [{'type': 'kill', 'target': 'follower'},
                       {'type': 'kill', 'target': 'leader', 'at': '5s', 'every': '10s', 'for': '3s'}],
            'duration': '1000s', 'trials': 10, 'deadline': '500ms'""");
    Summary four = new Runner(1).run(scenario.with("seed", 4));
    Summary eight = new Runner(1).run(scenario.with("seed", 8));

    assertThat(List.of(compare(four, eight, Map.of()), compare(old(four), old(eight), Map.of())))
        .allSatisfy(
            text -> assertThat(text).contains("too few trials").doesNotContain("rises", "falls"));
  }

  /** With no count of trials in a statistic, and with intervals that are far too narrow. */
  private static Summary old(Summary summary) throws JsonProcessingException {
    JsonNode json = Json.tree(summary);
    ObjectNode serving = (ObjectNode) json.at("/results/0/servingMs");
    ObjectNode deadline = (ObjectNode) json.at("/results/0/deadline");
    double median = serving.get("p50").asDouble();
    double share = deadline.get("share").asDouble();
    serving.remove("trials");
    serving.withObject("/ci95").putArray("p50").add(median - 1).add(median + 1);
    deadline.putArray("ci95").add(share - 0.01).add(share + 0.01);
    return Json.MAPPER.treeToValue(json, Summary.class);
  }

  private static String compare(Scenario before, Scenario after) {
    Runner runner = new Runner(1);
    return compare(runner.run(before), runner.run(after), Map.of("before", before, "after", after));
  }

  private static String compare(Summary before, Summary after, Map<String, Scenario> scenarios) {
    Map<String, Summary> runs = new LinkedHashMap<>();
    runs.put("before", before);
    runs.put("after", after);
    return RunText.comparing(runs, scenarios).replaceAll("\\s+", " ");
  }
}
