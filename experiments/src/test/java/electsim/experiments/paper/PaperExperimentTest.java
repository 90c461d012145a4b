package electsim.experiments.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.result.Outage;
import electsim.experiments.Experiments;
import electsim.experiments.reproduce.Lab;
import electsim.experiments.reproduce.ReproductionReport;
import electsim.reports.summary.Estimates;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.run.Runner;
import electsim.scenarios.run.Shift;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped scenarios of the paper, with fewer trials. */
class PaperExperimentTest {
  private static final String RAFT_FAILOVER = Family.RAFT.scenario(Failovers.TOPIC);
  private static final String ZOOKEEPER_FAILOVER = Family.ZOOKEEPER.scenario(Failovers.TOPIC);
  private static final Lab LAB = new Lab(new Runner(), PaperExperimentTest::shortened);

  private static Scenario shortened(String name) {
    Scenario scenario = Shipped.scenario(name);
    if (name.contains(Failovers.TOPIC)) {
      return scenario.with("trials", name.equals(RAFT_FAILOVER) ? 1000 : 100);
    }
    for (Map.Entry<String, JsonNode> variant : scenario.json().path("variants").properties()) {
      if (variant.getValue().has("workload") && !name.equals(Price.SCENARIO)) {
        // The heavy loads, which run again at each share of a packet's cost.
        scenario = scenario.with("variants." + variant.getKey() + ".duration", "30ms");
      }
    }
    return name.equals(Price.SCENARIO)
        ? scenario.edit().with("trials", 1).with("duration", "20s").check()
        : scenario.with("trials", name.contains(Ablation.TOPIC) ? 1 : 2);
  }

  @Test
  @Tag("long")
  void judgesAllFiveClaimsAndWritesTheReport(@TempDir Path out) {
    ReproductionReport report = new ReproductionReport(List.of(Experiments.named("paper")), LAB);
    try (ResultFolder folder = ReproductionReport.folder(out)) {
      report.stageIn(folder, "electsim reproduce paper");
      folder.commit();
    }
    JsonNode details = Json.tree(report.document()).at("/experiments/0/details");

    assertThat(report.failed()).isFalse();
    assertThat(LAB.runs().keySet())
        .containsExactlyInAnyOrderElementsOf(new PaperExperiment().scenarios());
    assertThat(details.get("claims")).hasSize(5);
    assertThat(details.at("/claims/0/conditions"))
        .extracting(JsonNode::asText)
        .containsExactly("with a killed leader on a LAN, in fresh JVMs, against release 3.5");
    assertThat(details.get("failureRates")).hasSize(12);
    assertThat(details.get("packetShares")).hasSize(3 * 4 * 5);
    assertThat(details.toString()).doesNotContain("NaN", "Infinity");
    assertThat(report.text())
        .contains(
            "25 ms, 75–150 ms",
            "500 ms, 5 s",
            "101 nodes",
            "Zhou and Cao put",
            "Both halves",
            "a leader in 0 of 4 failovers")
        .doesNotContain("NaN", "Infinity");
    assertThat(out.resolve("report.html")).content().contains("which technique earns the gain");
  }

  @Test
  void raftOptimizedBeatsTheFairBaselineAfterACrashOnTheLan() {
    Lineup crash = Lineup.of(LAB.run(RAFT_FAILOVER)).get(1);
    Result fair = crash.fair(Family.RAFT).result();
    Result optimized = crash.get(Family.RAFT.optimized).result();

    assertThat(crash.isKilled()).isFalse();
    assertThat(Estimates.median(optimized.electedMs()).high()).isLessThan(100);
    assertThat(Estimates.p99(optimized.electedMs()).high())
        .isLessThan(Estimates.p99(fair.electedMs()).low());
    assertThat(optimized.electionMessages().mean()).isLessThan(fair.electionMessages().mean());
  }

  @Test
  void freshJvmsHaveTheMeasuredOverheads() {
    JsonNode measured = Shipped.scenario("validation/zookeeper-3n-kill.json").json();
    Scenario failover = Shipped.scenario(ZOOKEEPER_FAILOVER);

    List<Case> fresh =
        failover.cases().stream().filter(each -> each.variant().contains("fresh")).toList();

    assertThat(fresh).hasSize(12);
    for (Case subject : fresh) {
      JsonNode alone = failover.only(subject).json();
      assertThat(alone.get("host")).isEqualTo(measured.get("host"));
      // Every calibrated overhead is a distribution, and no other setting of ZooKeeper is.
      assertThat(measured.at("/algorithms/0").properties())
          .filteredOn(setting -> setting.getValue().has("median"))
          .hasSize(7)
          .allMatch(alone.at("/algorithms/0").properties()::contains);
    }
  }

  @Test
  void aBaselineWithLongerTimeoutsIsRefused() {
    Lab faster =
        new Lab(
            new Runner(),
            name -> shortened(name).with("algorithms.acceleration", 5).with("trials", 1));

    assertThatThrownBy(() -> new Failovers(Failovers.RAFT, faster).claim())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("25 ms, 75–150 ms")
        .hasMessageContaining("10 ms, 30–60 ms");
  }

  @Test
  void theVerdictFollowsTheNumbers() {
    Lab distant =
        new Lab(
            new Runner(),
            name -> shortened(name).with("network.latency", "30ms").with("trials", 20));

    assertThat(new Failovers(Failovers.ZOOKEEPER, distant).claim().verdict())
        .isEqualTo(Claim.Verdict.FAILS);
  }

  @Test
  void theFirstRoundShareIsThatOfTheTrialsRoundedDown() {
    for (Entrant entrant : Lineup.of(LAB.run(ZOOKEEPER_FAILOVER)).get(2).entrants()) {
      List<Outage> outages = new ArrayList<>();
      new Shift(entrant.subject()).run(1, 100, trial -> outages.addAll(trial.outages()));

      assertThat(entrant.firstRoundShare())
          .isEqualTo(outages.stream().filter(outage -> outage.rounds() <= 1).count() / 100.0);
    }
  }

  @Test
  void aRunAtTheDerivedFailureRateShowsTheClaimedGain() {
    Scenario silent =
        Shipped.scenario(Load.RAFT_THROUGHPUT.scenario())
            .edit()
            .with("variants", null)
            .set("faults=[{\"type\": \"crash\", \"target\": \"leader\", \"at\": \"100ms\"}]")
            .with("trials", 15)
            .check();
    Lineup steady = Lineup.of(LAB.run(silent.with("faults", List.of()))).get(0);
    Lineup failing = Lineup.of(LAB.run(silent)).get(0);
    FailureRate rate =
        FailureRate.find(Load.RAFT_THROUGHPUT, Family.RAFT.stock, steady, failing, LAB);

    assertThat(rate.recurring().change().value()).isCloseTo(0.23, within(0.05));
  }
}
