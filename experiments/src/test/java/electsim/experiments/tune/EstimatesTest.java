package electsim.experiments.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class EstimatesTest {
  @Test
  void budgetsReadAsPeopleTypeThem() {
    for (String text :
        List.of("1/day", "1 per Day", " 1/24h", "7/week", "1 a day", "0.5/12 hours")) {
      assertThat(Budget.parse(text).periodNanos()).isCloseTo(24.0 * Time.HOUR, within(1.0));
    }
    for (String text : List.of("1", "0/day", "1/0h", "-1/day", "1/fortnight", "5/s", "")) {
      assertThatThrownBy(() -> Budget.parse(text)).isInstanceOf(BadInput.class);
    }
  }

  @Test
  void boundsAreThoseOfTheTables() {
    assertThat(Poisson.upper(0, 1)).isCloseTo(2.996, within(0.001));
    assertThat(Poisson.upper(10, 1)).isCloseTo(16.962, within(0.001));
    assertThat(Poisson.lower(10, 1)).isCloseTo(5.425, within(0.001));
  }

  @Test
  void electionsThatComeInPairsWidenTheBound() {
    Observation pairs = new Observation(1_000_000, 1, 1, 1, 20, 10 * 2 * 2, 0, 0);

    assertThat(pairs.upperRate()).isCloseTo(2 * 16.962, within(0.01));
  }

  @Property(seed = "1", tries = 200)
  void whateverPassesAConfirmationIsWithinTheBudget(
      @ForAll @LongRange(min = 1, max = 1_000_000_000) long eventsAnHour) {
    Goal goal = new Goal(Budget.parse("1/hour"), Time.MINUTE);
    ConfirmationPlan plan =
        ConfirmationPlan.like(
            new Observation(1, eventsAnHour, Time.HOUR, Time.HOUR, 0, 0, 0, 0), goal);

    assertThat(Poisson.upper(plan.allowed(), 1) / plan.nanos() * Time.HOUR).isLessThanOrEqualTo(1);
    assertThat(plan.aim() * Time.HOUR).isBetween(0.09, 1.0);
  }

  @Test
  void aPowerLawIsExtrapolatedFromTimeoutsThatMisfire() {
    RateCurve curve = new RateCurve();
    curve.put(100, new Observation(1, 1, 1, 1, 8100, 0, 0, 0));
    curve.put(150, new Observation(1, 1, 1, 1, 1600, 0, 0, 0));

    assertThat(curve.timeoutFor(100)).isCloseTo(300, within(1.0));
  }
}
