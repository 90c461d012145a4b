package electsim.reports.summary;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.result.Outage;
import electsim.reports.chart.Scale;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.stats.Histogram;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DifferenceTest {
  private static final Function<Statistic, Reading> MEAN = DifferenceTest::mean;
  private static final Function<Statistic, Reading> MEDIAN = at(Percentile.P50);
  private static final Function<Statistic, Reading> P99 = at(Percentile.P99);

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void fiveTrialsTellFarApartMediansAndFourDoNot() {
    assertThat(between(MEDIAN, uniform(5, 150, 300), uniform(5, 94_000, 96_000)))
        .isEqualTo(Difference.DIFFERS);
    assertThat(between(MEDIAN, uniform(4, 150, 300), uniform(4, 94_000, 96_000)))
        .isEqualTo(Difference.TOO_FEW);
  }

  @Test
  void aTailWithNoUpperBoundCanDifferButIsNeverTheSame() {
    assertThat(between(P99, uniform(200, 9_300, 10_400), uniform(200, 3_300, 4_400)))
        .isEqualTo(Difference.DIFFERS);
    assertThat(between(P99, uniform(200, 9_300, 10_400), uniform(200, 9_300, 10_400)))
        .isEqualTo(Difference.TOO_FEW);
  }

  @Test
  void itTakesManyTrialsToShowThatFiguresAreTheSame() {
    for (Function<Statistic, Reading> part : List.of(MEAN, MEDIAN)) {
      assertThat(between(part, uniform(20, 150, 300), uniform(20, 150, 300)))
          .isEqualTo(Difference.TOO_FEW);
      assertThat(between(part, uniform(2000, 150, 300), uniform(2000, 150, 300)))
          .isEqualTo(Difference.SAME);
      assertThat(between(part, uniform(20_000, 150, 300), uniform(20_000, 156, 306)))
          .isEqualTo(Difference.DIFFERS);
    }
  }

  @Test
  void outagesThatNeverEndDifferFromThoseThatDo() {
    assertThat(between(MEDIAN, uniform(10, 150, 300), of(10, () -> Outage.UNFINISHED)))
        .isEqualTo(Difference.DIFFERS);
  }

  /** Values are skewed, and fall in two far-apart lumps, as the times of elections do. */
  @ParameterizedTest
  @ValueSource(ints = {5, 12, 200})
  void noiseIsCalledADifferenceAboutOnceInAHundredTimesAtMost(int trials) {
    LongSupplier lumpy =
        () -> (random.nextBoolean() ? 1000 : 5000) + (long) (300 * random.nextExponential());
    List<Statistic> samples = IntStream.range(0, 800).mapToObj(i -> of(trials, lumpy)).toList();

    for (Function<Statistic, Reading> part : List.of(MEAN, MEDIAN, P99)) {
      assertThat(IntStream.range(0, 400))
          .filteredOn(
              i -> between(part, samples.get(i), samples.get(400 + i)) == Difference.DIFFERS)
          .hasSizeLessThanOrEqualTo(10);
    }
  }

  private static Difference between(Function<Statistic, Reading> part, Statistic a, Statistic b) {
    return Difference.between(part.apply(a), part.apply(b), Scale.time(""), Difference.LEVEL);
  }

  private static Reading mean(Statistic statistic) {
    return Reading.mean(statistic, statistic.count());
  }

  private static Function<Statistic, Reading> at(Percentile percentile) {
    return each -> Reading.percentile(each, percentile, each.count());
  }

  private Statistic uniform(int trials, long least, long most) {
    return of(trials, () -> random.nextLong(least, most));
  }

  private static Statistic of(int trials, LongSupplier values) {
    Histogram histogram = new Histogram();
    IntStream.range(0, trials).forEach(trial -> histogram.add(values.getAsLong()));
    return histogram.statisticWithCurve(1, List.of());
  }
}
