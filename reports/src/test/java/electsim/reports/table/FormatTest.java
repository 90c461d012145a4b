package electsim.reports.table;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0 ms",
    "0.2504, 0.25 ms",
    "171.4, 171 ms",
    "999.7, 1 s",
    "1129, 1.13 s",
    "95261, 95.3 s",
    "1200000, 20 min",
    "86400000, 24 h",
    "Infinity, > limit",
    "NaN, -"
  })
  void aTimeHasThreeDigitsAndAUnit(double ms, String text) {
    assertThat(Format.duration(ms)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0, 0%", "0.00041, 0.041%", "0.968, 97%", "0.9996, 99.96%", "1, 100%", "2.5, 250%"})
  void aShareIsAPercentage(double share, String text) {
    assertThat(Format.share(share)).isEqualTo(text);
  }

  @Property(seed = "1", tries = 200)
  void oneCaseInManyIsNeverRoundedAway(@ForAll @LongRange(min = 2, max = 1_000_000_000) long many) {
    assertThat(Format.share(1.0 / many)).isNotEqualTo("0%");
    assertThat(Format.share(1 - 1.0 / many)).isNotEqualTo("100%");
  }
}
