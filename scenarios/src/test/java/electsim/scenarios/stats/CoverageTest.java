package electsim.scenarios.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.scenarios.Scenario;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.run.Runner;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How often 95% intervals hold the truth, whether or not the values of one trial are alike. */
class CoverageTest {
  private static final int SAMPLES = 400;
  private static final double MEAN = 100_000;
  private static final double DEVIATION = 10_000;

  /** Three standard errors below 95% of the samples. */
  private static final int LEAST_HITS = 367;

  /**
   * Values are normal, and the share {@code correlation} of their variance is their trial's. A
   * trial has from one to {@code mostValues}.
   */
  @ParameterizedTest
  @CsvSource({
    "400, 1, 0, 392",
    "100, 20, 0, 396",
    "100, 20, 0.5, 392",
    "100, 20, 1, 392",
    "10, 50, 0.5, 400",
    "10, 50, 1, 400"
  })
  void ofNormalValues(int trials, int mostValues, double correlation, int mostHitsOfTheMean) {
    SplittableRandom random = new SplittableRandom(1);
    int[] hits = new int[4];
    for (int sample = 0; sample < SAMPLES; sample++) {
      Histogram histogram = new Histogram();
      Share late = new Share();
      for (int trial = 0; trial < trials; trial++) {
        double luck = Math.sqrt(correlation) * random.nextGaussian();
        List<Long> values =
            random
                .ints(1 + random.nextInt(mostValues))
                .mapToObj(any -> luck + Math.sqrt(1 - correlation) * random.nextGaussian())
                .map(normal -> Math.round(MEAN + DEVIATION * normal))
                .toList();
        histogram.addAll(values, value -> value);
        late.addTrial(values.stream().filter(v -> v > MEAN + DEVIATION).count(), values.size());
      }
      Statistic.Confidence ci = histogram.statistic(1, List.of()).ci95();
      hits[0] += holds(ci.mean(), MEAN) ? 1 : 0;
      hits[1] += ci.tooFew().contains("p50") || holds(ci.p50(), MEAN) ? 1 : 0;
      hits[2] += ci.tooFew().contains("p99") || holds(ci.p99(), MEAN + 2.3263 * DEVIATION) ? 1 : 0;
      hits[3] += holds(late.interval(), 0.15866) ? 1 : 0;
    }

    assertThat(Arrays.stream(hits))
        .allSatisfy(n -> assertThat(n).isGreaterThanOrEqualTo(LEAST_HITS));
    assertThat(hits[0]).as("nor is it needlessly wide").isLessThanOrEqualTo(mostHitsOfTheMean);
  }

  /** Whether the first follower to die is the distant one decides every outage of a trial. */
  @Test
  void ofRecurringOutages() {
    Scenario scenario =
        Scenario.parse(
            """
            {"nodes": [{"id": 1, "site": "a"}, {"id": 2, "site": "a"}, {"id": 3, "site": "a"},
                       {"id": 4, "site": "a"}, {"id": 5, "site": "b"}],
             "algorithms": ["zookeeper"], "network": {"rtt": {"a": {"b": "70ms"}}},
             "faults": [{"type": "kill", "target": "follower"},
                        {"type": "kill", "target": "leader", "at": "5s", "every": "10s", "for": "3s"}],
             "duration": "300s", "trials": 10, "deadline": "500ms"}""");
    List<Integer> seeds = IntStream.rangeClosed(1, 40).boxed().toList();
    List<Result> runs = new Runner(1).run(scenario.with("sweep.seed", seeds)).results();
    double mean = runs.stream().mapToDouble(r -> r.servingMs().mean()).average().orElseThrow();
    double late = runs.stream().mapToDouble(r -> r.deadline().share()).average().orElseThrow();

    assertThat(runs)
        .filteredOn(r -> holds(r.servingMs().ci95().mean(), mean))
        .hasSizeBetween(36, 40);
    assertThat(runs).filteredOn(r -> holds(r.deadline().ci95(), late)).hasSizeBetween(36, 40);
    assertThat(runs).allMatch(r -> r.servingMs().ci95().mean().high() < 1.4 * mean);
  }

  @Test
  void aShareOfOneThingATrialHasWilsonsInterval() {
    Share share = new Share();
    LongStream.range(0, 263).forEach(trial -> share.addTrial(trial < 81 ? 1 : 0, 1));

    assertThat(share.interval().low()).isCloseTo(0.2553, within(0.0001));
    assertThat(share.interval().high()).isCloseTo(0.3662, within(0.0001));
  }

  @Test
  void aShareOfNothingIsBoundedByTheTrialsAndNotByTheirOutages() {
    Share share = new Share();
    LongStream.range(0, 10).forEach(trial -> share.addTrial(0, 100));

    assertThat(share.interval()).isEqualTo(Share.ofTrials(0, 10));
  }

  @Test
  void oneTrialBoundsNothingHoweverManyValuesItHas() {
    Histogram histogram = new Histogram();
    histogram.addAll(LongStream.range(0, 1000).boxed().toList(), value -> value);

    assertThat(histogram.statistic(1, List.of()).ci95().tooFew())
        .containsExactly("mean", "p50", "p99");
  }

  private static boolean holds(Interval interval, double value) {
    return interval.low() <= value && value <= interval.high();
  }
}
