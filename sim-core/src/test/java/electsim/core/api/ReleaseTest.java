package electsim.core.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseTest {
  @ParameterizedTest
  @CsvSource({
    "3.5.7, true",
    "V3.5.3-beta, true",
    "3.4, true",
    "3.4.x, true",
    "2, true",
    "3.5.8, false",
    "3.5.10, false",
    "3.5, false",
    "3.x, false",
    "3, false",
    "3.10.0, false"
  })
  void anOpenPartMeansTheLatest(String text, boolean before) {
    assertThat(Release.parse(text).orElseThrow().isBefore(3, 5, 8)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"3.5.1, true", "3, true", "6.8, true", "3.6, false", "5, false", "six, false"})
  void aVersionTakesTheReleasesOfItsSeries(String text, boolean taken) {
    assertThat(Setting.version("3.5", List.of("3.5", "6.x"), "").hasRelease(text)).isEqualTo(taken);
  }
}
