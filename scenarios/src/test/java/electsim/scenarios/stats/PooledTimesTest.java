package electsim.scenarios.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.core.model.Rng;
import electsim.core.model.Time;
import electsim.core.result.TimeCounts;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Statistic;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class PooledTimesTest {
  /** A trial's luck, from 0 to 100 ms, is in all of its times. Mean and median are 55 ms. */
  @Test
  void intervalsHoldTheTruthAsOftenAsTheyClaimThoughATrialsTimesAreAlike() {
    List<Statistic> runs = LongStream.range(0, 200).mapToObj(PooledTimesTest::experiment).toList();

    assertThat(runs).filteredOn(run -> holds(run.ci95().mean(), 55)).hasSizeBetween(182, 198);
    assertThat(runs).filteredOn(run -> holds(run.ci95().p50(), 55)).hasSizeBetween(182, 198);
  }

  @Property(seed = "1", tries = 100)
  void aTimeKeepsItsValueWithinATenthOfAPercent(
      @ForAll @LongRange(min = 1, max = Time.HOUR) long nanos) {
    TimeCounts times = new TimeCounts();
    LongStream.of(0, nanos, 2 * Time.HOUR).forEach(time -> times.add(time, 2));
    PooledTimes pooled = new PooledTimes();
    pooled.add(1, times);

    assertThat(pooled.millis().p50())
        .isCloseTo(Time.toMillis((double) nanos), withinPercentage(0.1));
  }

  private static Statistic experiment(long seed) {
    Rng rng = new Rng(seed);
    PooledTimes pooled = new PooledTimes();
    for (int trial = 1; trial <= 48; trial++) {
      long luckNanos = rng.below(Time.millis(100));
      TimeCounts times = new TimeCounts();
      for (int i = 0; i < 20; i++) {
        times.add(luckNanos + rng.below(Time.millis(10)), 1);
      }
      pooled.add(trial, times);
    }
    return pooled.millis();
  }

  private static boolean holds(Interval interval, double value) {
    return interval.low() <= value && value <= interval.high();
  }
}
