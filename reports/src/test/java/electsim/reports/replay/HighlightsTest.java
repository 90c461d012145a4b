package electsim.reports.replay;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HighlightsTest {
  private static final Scenario SCENARIO =
      Scenario.parse(
          """
          { "nodes": 5, "algorithms": ["raft", "bully"], "duration": "2s", "trials": 20,
            "faults": [{ "type": "partition", "groups": [["leader"]] }] }
          """);

  private static List<Highlights.Source> sources(List<Case> cases, List<Result> results) {
    return IntStream.range(0, cases.size())
        .mapToObj(i -> new Highlights.Source(cases.get(i).title(), cases.get(i), results.get(i)))
        .toList();
  }

  private static List<Highlights.Source> run(Scenario scenario) {
    return sources(scenario.cases(), new Runner(1).run(scenario.cases()));
  }

  @Test
  void violationsComeFirstAndThenTheMedianAndTheWorst() {
    List<Highlights.Source> sources = run(SCENARIO);
    Result.NotableTrials raft = sources.get(0).result().notableTrials();

    assertThat(Highlights.of(sources, 1_000_000).player().replays())
        .extracting(Replay::name)
        .containsExactly(
            "bully: first violation (trial 1)",
            "raft: median (trial " + raft.median() + ")",
            "raft: worst (trial " + raft.worst() + ")");
  }

  @Test
  void largeClustersLoseDetailBeforeAnyTrialIsLeftOut() {
    Scenario large =
        Scenario.parse(
            """
            { "nodes": 41, "algorithms": ["zookeeper"], "trials": 5,
              "faults": [{ "type": "kill", "target": "leader" }] }
            """);
    List<Replay> replays = Highlights.of(run(large), 60_000).player().replays();

    assertThat(replays).hasSize(2);
    assertThat(replays.stream().mapToInt(replay -> replay.data().length()).sum())
        .isBetween(20_000, 60_000);
  }

  @Test
  void whatDoesNotFitIsLeftOutAndCounted() {
    Player player = Highlights.of(run(SCENARIO), 100).player();

    assertThat(player.replays()).isEmpty();
    assertThat(player.note()).contains("0 of the 3 notable trials", "too large");
  }

  @Test
  void anIdleResultIsNotReplayedWithClientsOrOtherTraffic() {
    Scenario idle =
        Scenario.parse(
            """
            { "nodes": 3, "algorithms": ["raft"], "duration": "2s", "trials": 2, "workload": "none",
              "faults": [{ "type": "slow-disk", "target": "follower", "fsync": "5ms" }] }
            """);
    List<Result> stored = new Runner(1).run(idle.cases());

    assertThat(Highlights.of(run(idle), 1_000_000).player().replays()).hasSize(1);
    for (String change : List.of("workload=null", "algorithms.heartbeat=20ms")) {
      List<Case> changed = idle.edit().set(change).check().cases();
      Player player = Highlights.of(sources(changed, stored), 1_000_000).player();

      assertThat(player.replays()).isEmpty();
      assertThat(player.note()).contains("no longer run the same");
    }
  }

  @Test
  void resultsThatNoLongerRunTheSameAreNotReplayed() {
    List<Case> raft = SCENARIO.cases().subList(0, 1);
    List<Result> ofAnotherSeed = new Runner(1).run(SCENARIO.with("seed", 2).cases().subList(0, 1));
    Player player = Highlights.of(sources(raft, ofAnotherSeed), 1_000_000).player();

    assertThat(player.replays()).isEmpty();
    assertThat(player.note()).contains("no longer run the same");
  }
}
