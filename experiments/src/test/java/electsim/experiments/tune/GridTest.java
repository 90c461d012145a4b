package electsim.experiments.tune;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Sets the tuner against an exhaustive grid of etcd's two settings, which plain runs measure.
 * {@code -Dtune.seeds=N} tries more seeds, and {@code -Dtune.scale=N} gives both N times the work.
 */
class GridTest {
  private static final int SEEDS = Integer.getInteger("tune.seeds", 5);
  private static final int SCALE = Integer.getInteger("tune.scale", 1);
  private static final int LONG_LOOK_MINUTES = 2000 * SCALE;
  private static final int POINT_MINUTES = 100 * SCALE;
  private static final int POINT_FAILOVERS = 500 * SCALE;
  private static final int GLANCES_IN_A_POINT = 10;

  /** A glance at a stable point shows more elections a minute than this once in 50,000 times. */
  private static final double HOPELESS = 2.5;

  private static final int[] TICKS = {5, 7, 10, 15, 25};
  private static final String PAUSES =
      """
      {"type": "pause", "target": "leader", "at": {"type": "exponential", "mean": "15s"},
       "every": {"type": "exponential", "mean": "15s"},
       "for": {"type": "lognormal", "median": "4s", "p99": "7s"}}
      """;

  private record Pair(long heartbeatMs, long timeoutMs) {}

  private final Runner runner = new Runner(2);
  private long events;

  @Test
  @Tag("long")
  void comesWithinFivePercentOfTheGridsBestWithATenthOfTheEvents() {
    List<Pair> hopeful = glanceAtGrid();
    long gridEvents = GLANCES_IN_A_POINT * events;
    Pair best = best(hopeful);
    double bestMs = p99Ms(best, 10_000);
    Goal goal = new Goal(Budget.parse("1/minute"), Time.HOUR, 1_500_000L * SCALE);
    Scenario scenario =
        Tunings.scenario("\"etcd\"", Tunings.CRASH + "," + PAUSES, "\"duration\": \"10m\",");

    double[] slower = new double[SEEDS];
    double[] rate = new double[SEEDS];
    double[] work = new double[SEEDS];
    for (int i = 0; i < SEEDS; i++) {
      Advice advice = Tuner.tune(scenario.with("seed", i + 1), goal, runner).results().get(0);

      Map<String, JsonNode> settings = advice.outcome().settings();
      Pair tuned =
          new Pair(
              settings.get("heartbeat-interval").asLong(),
              settings.get("election-timeout").asLong());
      slower[i] = p99Ms(tuned, 10_000) / bestMs;
      rate[i] = electionsAMinute(tuned, LONG_LOOK_MINUTES);
      work[i] = (double) advice.work().events() / gridEvents;
      System.out.printf(
          Locale.ROOT,
          "seed %d: %s, %.3f of the p99 of %s, %.2f elections a minute, %.3f of %,d events%n",
          i + 1,
          tuned,
          slower[i],
          best,
          rate[i],
          work[i],
          gridEvents);
      assertThat(advice.status()).isEqualTo(Advice.Status.CONFIRMED);
    }
    assertThat(new Median().evaluate(slower)).isLessThan(1.05);
    assertThat(new Median().evaluate(rate)).isLessThan(1);
    assertThat(new Median().evaluate(work)).isLessThan(0.1);
  }

  /**
   * Does a tenth of the work at each point, which tells what the whole grid costs and which points
   * may be stable. The timeouts are 1 to 10 s, in steps of 5%.
   */
  private List<Pair> glanceAtGrid() {
    List<Pair> hopeful = new ArrayList<>();
    for (int ticks : TICKS) {
      for (double timeoutMs = 1000; timeoutMs <= 10_000; timeoutMs *= 1.05) {
        long heartbeatMs = Math.round(timeoutMs / ticks);
        Pair pair = new Pair(heartbeatMs, heartbeatMs * ticks);
        run(pair, Tunings.CRASH, "1ms", POINT_FAILOVERS / GLANCES_IN_A_POINT);
        if (electionsAMinute(pair, POINT_MINUTES / GLANCES_IN_A_POINT) <= HOPELESS) {
          hopeful.add(pair);
        }
      }
    }
    return hopeful;
  }

  /** Among so many points some only look stable, so the best must pass a second, longer look. */
  private Pair best(List<Pair> hopeful) {
    Map<Pair, Double> p99Ms = new HashMap<>();
    hopeful.forEach(pair -> p99Ms.put(pair, p99Ms(pair, POINT_FAILOVERS)));
    return hopeful.stream()
        .sorted(Comparator.comparing(p99Ms::get))
        .filter(pair -> electionsAMinute(pair, POINT_MINUTES) <= 1)
        .filter(pair -> electionsAMinute(pair, LONG_LOOK_MINUTES) <= 1)
        .findFirst()
        .orElseThrow();
  }

  private double p99Ms(Pair pair, int trials) {
    return run(pair, Tunings.CRASH, "1ms", trials).servingMs().p99();
  }

  private double electionsAMinute(Pair pair, int minutes) {
    return run(pair, PAUSES, "10m", minutes / 10).needlessElections().mean() / 10;
  }

  private Result run(Pair pair, String faults, String duration, int trials) {
    String etcd =
        "{\"type\": \"etcd\", \"heartbeat-interval\": %s, \"election-timeout\": %s}"
            .formatted(pair.heartbeatMs(), pair.timeoutMs());
    Scenario scenario =
        Tunings.scenario(etcd, faults, "\"seed\": 1000, \"duration\": \"" + duration + "\",");
    Result result = runner.run(scenario.with("trials", trials)).results().get(0);
    events += result.events();
    return result;
  }
}
