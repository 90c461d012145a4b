package electsim.scenarios.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.TimeCounts;
import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

class HistogramTest {
  private static Histogram of(long... values) {
    Histogram histogram = new Histogram();
    Arrays.stream(values).forEach(histogram::add);
    return histogram;
  }

  @Property(seed = "1", tries = 100)
  void percentilesAreWithinATwentiethOfAPercentAndExtremesExact(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int count) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] sorted =
        LongStream.generate(() -> (long) Math.exp(36 * random.nextDouble()) - 1)
            .limit(count)
            .sorted()
            .toArray();
    Statistic spread = of(sorted).statisticWithCurve(1, List.of());
    Curve curve = spread.curve();

    assertThat(spread.min()).isEqualTo((double) sorted[0]);
    assertThat(spread.max()).isEqualTo((double) sorted[count - 1]);
    assertThat(spread.p50()).isCloseTo((double) sorted[(count - 1) / 2], withinPercentage(0.05));
    assertThat(spread.p99())
        .isCloseTo((double) sorted[(99 * count - 1) / 100], withinPercentage(0.05));
    assertThat(spread.p999())
        .isCloseTo((double) sorted[(999 * count - 1) / 1000], withinPercentage(0.05));
    assertThat(curve.share(curve.size() - 1)).isEqualTo(1);
    for (int i = 0; i < curve.size(); i++) {
      long exact = sorted[(int) Math.round(curve.share(i) * count) - 1];
      assertThat(curve.value(i)).isCloseTo((double) exact, withinPercentage(0.05));
    }
  }

  @Property(seed = "1", tries = 100)
  void sumsOfManyAreExactAtAnySize(@ForAll long seed, @ForAll @IntRange(max = 300) int count) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] values = random.longs(300).map(bits -> bits >>> random.nextInt(1, 64)).toArray();
    ExactSum sum = new ExactSum();
    ExactSum squares = new ExactSum();
    sum.addAll(values, count);
    squares.addSquares(values, count);

    List<BigInteger> exact = Arrays.stream(values, 0, count).mapToObj(BigInteger::valueOf).toList();
    assertThat(sum.value()).isEqualTo(exact.stream().reduce(BigInteger.ZERO, BigInteger::add));
    assertThat(squares.value())
        .isEqualTo(exact.stream().map(x -> x.pow(2)).reduce(BigInteger.ZERO, BigInteger::add));
  }

  @Test
  void smallCountsAreExact() {
    Statistic spread = of(LongStream.rangeClosed(1, 2000).toArray()).statistic(1, List.of());

    assertThat(Arrays.asList(spread.mean(), spread.p50(), spread.p90(), spread.p999()))
        .containsExactly(1000.5, 1000.0, 1800.0, 1998.0);
  }

  @Test
  void unfinishedValuesRankAboveAllAndHideWhatTheyMust() {
    Histogram histogram = of(LongStream.rangeClosed(1, 95).toArray());
    histogram.merge(of(LongStream.generate(() -> Outage.UNFINISHED).limit(5).toArray()));
    histogram.add(Outage.ABSENT);
    Statistic spread = histogram.statisticWithCurve(1, List.of());

    assertThat(spread.count()).isEqualTo(100);
    assertThat(Arrays.asList(spread.min(), spread.p50(), spread.p95()))
        .containsExactly(1.0, 50.0, 95.0);
    assertThat(Arrays.asList(spread.mean(), spread.p99(), spread.max())).containsOnlyNulls();
    assertThat(spread.ci95().mean()).isNull();
    assertThat(spread.ci95().p50()).isEqualTo(new Interval(40, 61.0));
    assertThat(spread.curve().share(spread.curve().size() - 1)).isEqualTo(0.95);
  }

  @Test
  void anIntervalThatTheSampleCannotBoundSaysSo() {
    assertThat(of(7).statistic(1, List.of()).ci95().tooFew()).containsExactly("mean", "p50", "p99");
    assertThat(of(new long[367]).statistic(1, List.of()).ci95().tooFew()).containsExactly("p99");
    assertThat(of(new long[368]).statistic(1, List.of()).ci95().tooFew()).isEmpty();
    assertThat(of().statistic(1, List.of()).p50()).isNull();
  }

  @Test
  void intervalsCoverTheTruthNineteenTimesInTwenty() {
    SplittableRandom random = new SplittableRandom(1);
    double[] truth = {1, Math.log(2), Math.log(100)};
    int[] covered = new int[3];
    for (int sample = 0; sample < 1000; sample++) {
      Histogram histogram = new Histogram();
      for (int i = 0; i < 1000; i++) {
        histogram.add((long) (random.nextExponential() * Time.SECOND));
      }
      Statistic.Confidence ci = histogram.statistic(Time.SECOND, List.of()).ci95();
      Interval[] intervals = {ci.mean(), ci.p50(), ci.p99()};
      for (int i = 0; i < 3; i++) {
        covered[i] += intervals[i].low() <= truth[i] && truth[i] <= intervals[i].high() ? 1 : 0;
      }
    }

    // Three standard errors about 950, and a little more above, since ranks are whole.
    assertThat(Arrays.stream(covered)).allSatisfy(hits -> assertThat(hits).isBetween(929, 980));
  }

  @Property(seed = "1", tries = 100)
  void aPercentilesRanksAreTheBinomials(
      @ForAll @IntRange(min = 1, max = 20_000_000) int count,
      @ForAll @IntRange(min = 0, max = 6) int nines) {
    Percentile percentile = Percentile.of(nines == 0 ? 50 : 100 - Math.pow(10, 2 - nines));
    BinomialDistribution below = new BinomialDistribution(null, count, percentile.share());

    assertThat(Margins.ranks(percentile, count, count))
        .isEqualTo(
            new Margins.Ranks(
                below.inverseCumulativeProbability(0.025),
                below.inverseCumulativeProbability(0.975) + 1L));
  }

  @Property(seed = "1", tries = 100)
  void aClientsTimeKeepsItsValueWithinATenthOfAPercent(
      @ForAll @LongRange(min = 1, max = Time.HOUR) long nanos) {
    TimeCounts times = new TimeCounts();
    LongStream.of(0, nanos, 2 * Time.HOUR).forEach(time -> times.add(time, 2));
    Histogram histogram = new Histogram();
    histogram.addAll(times);

    assertThat(histogram.statistic(1, List.of()).p50())
        .isCloseTo((double) nanos, withinPercentage(0.1));
  }

  @Property(seed = "1", tries = 50)
  void theNoiseIsExactlyThatOfTheTrialsTotalsHoweverTheyAreSharedOut(
      @ForAll @Size(min = 2, max = 12)
          List<@Size(min = 1, max = 9) List<@LongRange(min = 0, max = 20) Long>> trials) {
    Histogram[] halves = {new Histogram(), new Histogram()};
    for (int i = 0; i < trials.size(); i++) {
      halves[i % 2].addAll(trials.get(i), value -> value);
    }
    halves[0].merge(SerializationUtils.clone(halves[1]));

    assertThat(halves[0].trials()).isEqualTo(trials.size());
    assertThat(halves[0].meanByTrial()).isEqualTo(ratio(trials, value -> value));
    assertThat(halves[0].shareThrough(7)).isEqualTo(ratio(trials, value -> value <= 7 ? 1 : 0));
  }

  private static Ratio ratio(List<List<Long>> trials, ToLongFunction<Long> amount) {
    long[] sums = new long[5];
    for (List<Long> trial : trials) {
      long total = trial.stream().mapToLong(amount).sum();
      long size = trial.size();
      long[] terms = {total, size, total * total, size * size, total * size};
      Arrays.setAll(sums, i -> sums[i] + terms[i]);
    }
    List<BigInteger> big = Arrays.stream(sums).mapToObj(BigInteger::valueOf).toList();
    return new Ratio(big.get(0), big.get(1), big.get(2), big.get(3), big.get(4));
  }

  @Property(seed = "1", tries = 100)
  void sumsNeverOverflow(@ForAll @Size(max = 40) List<@LongRange(min = 0) Long> values) {
    ExactSum[] halves = {new ExactSum(), new ExactSum()};
    BigInteger expected = BigInteger.ZERO;
    for (int i = 0; i < values.size(); i++) {
      halves[i % 2].addProduct(values.get(i), values.get(i));
      halves[i % 2].add(values.get(i));
      BigInteger value = BigInteger.valueOf(values.get(i));
      expected = expected.add(value.pow(2)).add(value);
    }
    halves[0].merge(halves[1]);

    assertThat(halves[0].value()).isEqualTo(expected);
  }
}
