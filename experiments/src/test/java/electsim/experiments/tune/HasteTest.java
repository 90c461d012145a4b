package electsim.experiments.tune;

import static electsim.experiments.tune.Tunings.pauses;
import static electsim.experiments.tune.Tunings.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.experiments.tune.Advice.Status;
import electsim.scenarios.Scenario;
import electsim.scenarios.run.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** What a time limit does to the advice. The clocks here go by how often they are read. */
class HasteTest {
  private static final long AMPLE = 1_000_000_000;

  /** The longest round trip is 142.5 ms, and etcd wants a timeout of ten times that. */
  private static final Scenario THREE_REGIONS =
      Scenario.parse(
          """
          {
            "nodes": [{"id": 1, "site": "east"}, {"id": 2, "site": "west"}, {"id": 3, "site": "europe"}],
            "algorithms": ["etcd"],
            "network": {"rtt": {"east": {"west": "76ms", "europe": "74ms"}, "west": {"europe": "142ms"}}},
            "host": {"fsync": {
              "type": "empirical",
              "samples": ["500us", "1.5ms", "3ms", "6ms", "12ms", "24ms", "48ms", "96ms", "192ms", "384ms", "1.024s"],
              "weights": [210000, 1150000, 490000, 118000, 24000, 5200, 1500, 410, 96, 21, 3]}},
            "faults": [{"type": "kill", "target": "leader"}],
            "trials": 100
          }
          """);

  @Test
  void threeRegionsGetOneAnswerInAnyTimeAndNoWarningAgainstIt() {
    for (long readings : new long[] {1, AMPLE}) {
      Advice advice =
          advise(THREE_REGIONS, "1/minute", readings, new AtomicLong()::getAndIncrement);

      assertThat(advice.status())
          .isEqualTo(readings == AMPLE ? Status.CONFIRMED : Status.UNCONFIRMED);
      assertThat(advice.after().timeoutMs()).isBetween(1425.0, 1460.0);
      assertThat(advice.tradeOff()).allMatch(point -> point.timeoutMs() >= 1425);
      assertThat(advice.heeded()).singleElement().asString().contains("1s is under ten round");
      assertThat(advice.notes()).noneMatch(note -> note.contains("round trips"));
    }
  }

  @Test
  void aSearchThatHadNoTimeIsNotConfirmedThoughItsBoundIsWithinTheBudget() {
    AtomicLong readings = new AtomicLong();
    LongSupplier pastTheSearch = () -> readings.getAndIncrement() == 0 ? 0 : 60;

    Advice advice =
        advise(scenario("\"etcd\"", pauses("1m", "200ms"), ""), "1/hour", 100, pastTheSearch);

    assertThat(advice.outcome().needlessElections().upper()).isLessThan(1);
    assertThat(advice.status()).isEqualTo(Status.UNCONFIRMED);
    assertThat(advice.change()).isFalse();
    assertThat(
            new TuneReport(2, Budget.parse("1/hour"), List.of(advice), List.of()).text(Path.of("")))
        .contains("cut the search short")
        .doesNotContain("Confirmed", "Keep the present");
  }

  private static Advice advise(Scenario scenario, String budget, long limit, LongSupplier clock) {
    Problem problem = Problem.all(scenario).get(0);
    return new Advisor(problem, Tunings.goal(budget), new Threads(1), new TimeLimit(limit, clock))
        .advise("tuned.json");
  }
}
