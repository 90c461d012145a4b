package electsim.core.model;

import static electsim.core.model.Time.millis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DistributionTest {
  private static final int DRAWS = 200_000;

  private static long[] draws(Distribution distribution) {
    Rng rng = new Rng(1);
    return LongStream.generate(() -> distribution.sample(rng)).limit(DRAWS).sorted().toArray();
  }

  private static void assertQuantiles(Distribution distribution, double median, double p99) {
    long[] sorted = draws(distribution);
    assertThat(sorted[DRAWS / 2]).isCloseTo(millis(median), withinPercentage(1));
    assertThat(sorted[DRAWS / 100 * 99]).isCloseTo(millis(p99), withinPercentage(3));
    assertThat(distribution.medianNanos()).isCloseTo(millis(median), withinPercentage(0.01));
    assertThat(distribution.quantileNanos(0.99)).isCloseTo(millis(p99), withinPercentage(0.01));
  }

  @Test
  void eachHasItsTextbookQuantiles() {
    assertQuantiles(Distribution.uniform(millis(100), millis(200)), 150, 199);
    assertQuantiles(new Distribution.Normal(millis(100), millis(10)), 100, 123.263);
    assertQuantiles(new Distribution.Lognormal(millis(2), millis(30)), 2, 30);
    assertQuantiles(new Distribution.Exponential(millis(100)), 69.3147, 460.517);
    assertQuantiles(new Distribution.Pareto(millis(10), 2), 14.1421, 100);
  }

  @Test
  void aLognormalsTableKeepsToTheFormulaAndIsExactInTheTails() {
    Distribution latency = new Distribution.Lognormal(millis(0.25), millis(1));
    Rng drawn = new Rng(1);
    Rng same = new Rng(1);
    for (int i = 0; i < 20_000; i++) {
      double p = same.nextDouble();
      assertThat(latency.sample(drawn))
          .isCloseTo(latency.quantileNanos(p), withinPercentage(p > 0.995 ? 0 : 0.05));
    }
  }

  @Test
  void theNormalQuantileMatchesItsTable() {
    assertThat(StandardNormal.quantile(0.975)).isCloseTo(1.959963985, within(1e-8));
    assertThat(StandardNormal.quantile(0.6)).isCloseTo(0.253347103, within(1e-8));
    assertThat(StandardNormal.quantile(1e-6)).isCloseTo(-4.753424309, within(1e-8));
  }

  @Test
  void stepsIncludeBothEndsEqually() {
    long[] sorted = draws(new Distribution.Uniform(150, 151, 1));
    assertThat(Arrays.stream(sorted).distinct()).containsExactly(150L, 151L);
    assertThat(Arrays.stream(sorted).average().orElseThrow()).isCloseTo(150.5, within(0.005));
  }

  @Test
  void empiricalSamplesFollowTheirWeights() {
    long[] sorted = draws(new Distribution.Empirical(List.of(9L, 5L, 1L), List.of(1.0, 0.0, 3.0)));
    assertThat(Arrays.stream(sorted).distinct()).containsExactly(1L, 9L);
    assertThat(Arrays.stream(sorted).average().orElseThrow()).isCloseTo(3, within(0.03));
  }

  @Test
  void drawsStayBetweenZeroAndTheLimit() {
    assertThat(draws(new Distribution.Normal(1, millis(10)))[0]).isZero();
    assertThat(draws(new Distribution.Pareto(millis(1), 0.01))[DRAWS - 1]).isEqualTo(Time.LIMIT);
  }

  /** Seed 0 mixes to state 0, for which the generator's outputs are published. */
  @Test
  void theGeneratorIsSplitMix64() {
    Rng rng = new Rng(0);
    assertThat(List.of(rng.nextLong(), rng.nextLong()))
        .containsExactly(0xe220a8397b1dcdafL, 0x6e789e6aa1b965f4L);
  }
}
