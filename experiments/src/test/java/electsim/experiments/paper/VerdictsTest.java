package electsim.experiments.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.experiments.paper.Claim.Evidence;
import electsim.experiments.paper.Claim.Verdict;
import electsim.reports.chart.Estimate;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

/** How verdicts follow from numbers, on constructed ones. */
class VerdictsTest {
  private static final Estimate BEYOND_LIMIT = Estimate.exactly(Double.POSITIVE_INFINITY);

  private static Estimate about(double value, double margin) {
    return new Estimate(value, value - margin, value + margin);
  }

  private static Evidence under110(String setUp, Estimate time) {
    return Evidence.falling(1000, 110, setUp, "", about(1240, 1), time);
  }

  private static boolean gains(double claimed, Estimate optimized) {
    return Evidence.gaining(claimed, "", "", about(100, 1), optimized).met();
  }

  private static Claim claim(Evidence... evidence) {
    return new Claim("", "", "", 110, "", Claim.Kind.LIMIT, List.of(evidence), "");
  }

  @Test
  void aClaimHoldsInAllSetUpsInSomeOrInNone() {
    Evidence near = under110("near", about(80, 2));
    Evidence far = under110("far", about(600, 2));

    assertThat(claim(near, near).verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(claim(far, near).verdict()).isEqualTo(Verdict.CONDITIONAL);
    assertThat(claim(far, near).ruling()).isEqualTo("holds only near");
    assertThat(claim(far, far).ruling()).isEqualTo("does not hold");
    assertThat(claim().verdict()).isEqualTo(Verdict.FAILS);
  }

  @Test
  void aTimeIsMetOnlyIfItsWholeIntervalIsUnderTheLimit() {
    assertThat(under110("", about(105, 4)).met()).isTrue();
    assertThat(under110("", about(105, 6)).met()).isFalse();
    assertThat(under110("", BEYOND_LIMIT).met()).isFalse();
  }

  @Test
  void aFallFromSecondsIsNotMetByABaselineOf351Milliseconds() {
    Evidence fast = Evidence.falling(1000, 110, "", "", about(351, 1), about(77, 1));

    assertThat(fast.met()).isFalse();
    assertThat(fast.shortfall()).isEqualTo("the baseline is under 1 s");
    assertThat(Evidence.falling(1000, 110, "", "", about(1005, 6), about(77, 1)).met()).isFalse();
  }

  @Test
  void aGainMustBeAsLargeAsClaimedInTheClaimedDirectionAndClearOfNoise() {
    assertThat(gains(0.32, about(133, 1))).isTrue();
    assertThat(gains(0.32, about(131, 1))).isFalse();
    assertThat(gains(0.32, about(60, 1))).isFalse();
    assertThat(gains(0.32, about(150, 60))).isFalse();
    assertThat(gains(-0.5, about(49, 1))).isTrue();
    assertThat(gains(-0.5, about(51, 1))).isFalse();
    assertThat(gains(-0.5, about(160, 1))).isFalse();
    assertThat(gains(0.32, BEYOND_LIMIT)).isFalse();
  }

  @Test
  void theMarginsOfAChangeAddInQuadrature() {
    Estimate change = Gains.change(about(100, 3), about(200, 8));

    assertThat(change.value()).isEqualTo(1);
    assertThat(change.high()).isCloseTo(1.1, within(1e-12));
  }

  @Test
  void theAblationShowsOnlyClearChanges() {
    assertThat(Ablation.change(about(100, 1), about(80, 1)).text()).isEqualTo("-20%");
    assertThat(Ablation.change(about(100, 20), about(80, 20)).text()).isEqualTo("·");
    assertThat(Ablation.change(about(100, 1), BEYOND_LIMIT).text()).isEqualTo("-");
  }

  /** Outages of 1 s and 0.2 s leave 1.8 s and 2.6 s of every 2.8 s, which is 13 to 9. */
  @Test
  void throughputBreaksEvenWhereTheTimeLeftOverHasTheClaimedRatio() {
    BreakEven baseline = BreakEven.of(100, 90, 10);
    BreakEven optimized = BreakEven.of(100, 98, 10);

    assertThat(optimized.periodSeconds(baseline, 4.0 / 9, 1).orElseThrow())
        .isCloseTo(2.8, within(1e-9));
  }

  @Test
  void noRateGivesAGainThatEachFailureLacks() {
    BreakEven baseline = new BreakEven(2, 10);

    assertThat(new BreakEven(2, 6).periodSeconds(baseline, -0.5, 0.1)).isEmpty();
    assertThat(new BreakEven(2, 4).periodSeconds(baseline, -0.5, 0.1)).hasValue(1);
    assertThat(baseline.periodSeconds(baseline, 0.23, 0.1)).isEmpty();
  }

  @Test
  void norDoesOneAtWhichOutagesWouldOverlap() {
    assertThat(new BreakEven(2, 4).periodSeconds(new BreakEven(2, 10), -0.5, 1.5)).isEmpty();
  }

  @Property(seed = "1", tries = 200)
  void atTheDerivedRateTheGainIsTheClaimedOne(
      @ForAll @DoubleRange(min = 0.05, max = 10) double outage,
      @ForAll @DoubleRange(min = 0.05, max = 0.95) double shareLeft,
      @ForAll @DoubleRange(min = 0.05, max = 1) double claimed) {
    BreakEven baseline = new BreakEven(100, -100 * outage);
    BreakEven optimized = new BreakEven(100, -100 * outage * shareLeft);
    double period = optimized.periodSeconds(baseline, claimed, outage).orElseThrow();

    assertThat(optimized.at(period) / baseline.at(period)).isCloseTo(1 + claimed, within(1e-6));
  }
}
