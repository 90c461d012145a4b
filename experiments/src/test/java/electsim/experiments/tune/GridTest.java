package electsim.experiments.tune;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/**
 * Sets the tuner against an exhaustive grid of etcd's two settings, which plain runs measure.
 * {@code -Dtune.seeds=N} tries more seeds, and {@code -Dtune.scale=N} gives both N times the work.
 */
class GridTest {
  private static final int SEEDS = Integer.getInteger("tune.seeds", 1);
  private static final int SCALE = Integer.getInteger("tune.scale", 1);
  private static final int LONG_LOOK_MINUTES = 2000 * SCALE;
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
  void comesWithinFivePercentOfTheGridsBestWithATenthOfTheEvents() {
    Map<Pair, Double> stable = searchGrid();
    long gridEvents = events;
    Pair best = best(stable);
    double bestMs = p99Ms(best, 10_000);
    Goal goal = new Goal(Budget.parse("1/minute"), Time.HOUR, 1_500_000L * SCALE);
    Scenario scenario =
        Tunings.scenario("\"etcd\"", Tunings.CRASH + "," + PAUSES, "\"duration\": \"10m\",");

    SoftAssertions softly = new SoftAssertions();
    for (int seed = 1; seed <= SEEDS; seed++) {
      Advice advice = Tuner.tune(scenario.with("seed", seed), goal, runner).results().get(0);

      Map<String, JsonNode> settings = advice.outcome().settings();
      Pair tuned =
          new Pair(
              settings.get("heartbeat-interval").asLong(),
              settings.get("election-timeout").asLong());
      double slower = p99Ms(tuned, 10_000) / bestMs;
      double rate = electionsAMinute(tuned, LONG_LOOK_MINUTES);
      double work = (double) advice.work().events() / gridEvents;
      System.out.printf(
          Locale.ROOT,
          "seed %d: %s, %.3f of the p99 of %s, %.2f elections a minute, %.3f of %,d events%n",
          seed,
          tuned,
          slower,
          best,
          rate,
          work,
          gridEvents);
      softly.assertThat(advice.status()).isEqualTo(Advice.Status.CONFIRMED);
      softly.assertThat(slower).isLessThan(1.05);
      softly.assertThat(rate).isLessThan(1);
      softly.assertThat(work).isLessThan(0.1);
    }
    softly.assertAll();
  }

  /** The p99 of each point that looks stable: timeouts of 1 to 10 s, in steps of 5%. */
  private Map<Pair, Double> searchGrid() {
    Map<Pair, Double> stable = new LinkedHashMap<>();
    for (int ticks : TICKS) {
      for (double timeoutMs = 1000; timeoutMs <= 10_000; timeoutMs *= 1.05) {
        long heartbeatMs = Math.round(timeoutMs / ticks);
        Pair pair = new Pair(heartbeatMs, heartbeatMs * ticks);
        double p99Ms = p99Ms(pair, 500 * SCALE);
        if (electionsAMinute(pair, 100 * SCALE) <= 1) {
          stable.put(pair, p99Ms);
        }
      }
    }
    return stable;
  }

  /** Among so many points some only look stable, so the best must pass a second, longer look. */
  private Pair best(Map<Pair, Double> stable) {
    return stable.keySet().stream()
        .sorted(Comparator.comparing(stable::get))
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
