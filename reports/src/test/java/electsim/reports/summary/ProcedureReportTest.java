package electsim.reports.summary;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.reports.html.Block.Figure;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcedureReportTest {
  private static final Scenario RESTART =
      Scenario.parse(
          """
          { "nodes": 3, "algorithms": ["raft"], "trials": 10, "workload": { "writesPerSecond": 20 },
            "procedure": [{ "do": "restart", "target": "all", "down": "1s", "timeout": "2s" }] }
          """);

  private static Summary run(String... changes) {
    return new Runner(1).run(RESTART.edit().withFlags(List.of(changes), null, null).check());
  }

  private static String text(String... changes) {
    return RunText.of(run(changes), List.of()).replaceAll("\\s+", " ");
  }

  @Test
  void eachStepIsNamedByWhomItTookWithItsCostAndTolerance() {
    assertThat(text())
        .contains("raft 100% 0 3.")
        .containsPattern("1\\. restart a follower 0 ms 1\\.\\d+ s 0 ms [\\d.]+ ms [\\d.]+ ms 0 ")
        .containsPattern("1\\. restart the leader 2\\.\\d+ s 3\\.\\d+ s [12]\\d\\d ms")
        .doesNotContain("Stuck", "STUCK");
  }

  @Test
  void whatWentWrongIsSaid() {
    assertThat(text("procedure.0.do=stop", "initialLeader=3", "duration=3s"))
        .contains(
            "step 1 in 10 of 10 trials. The first is trial 1, at stop 2: there is no one serving leader",
            "no quorum");
    assertThat(text("duration=2s")).contains("the procedure was not over at the end of 10 of 10");
    assertThat(
            text(
                "initialLeader=3",
                "faults=[{\"type\":\"crash\",\"target\":1}]",
                "procedure.0.target=1"))
        .contains(
            "step 1 in 10 of 10 trials. The first is trial 1, at restart 1: a fault keeps the node down");
  }

  @Test
  void theTimelineHasABarForEachTurn() {
    List<Figure> figures = ProcedureCharts.of(Outcomes.of(run()));

    assertThat(figures).map(Figure::name).containsExactly("procedure");
    assertThat(figures.get(0).chart().csv().lines().filter(line -> line.contains("restart")))
        .hasSize(3 * 2);
  }
}
