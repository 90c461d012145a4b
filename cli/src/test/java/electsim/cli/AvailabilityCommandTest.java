package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvailabilityCommandTest {
  private static final String RATES =
      """
      {"nodes": 3, "algorithms": ["raft"], "duration": "1y", "trials": 1, "maxEvents": 100000,
       "faults": [{"type": "crash", "target": "each", "for": "4h",
                   "every": {"type": "exponential", "mean": "90d"}}],
       "expect": [{"field": "nines.mean", "min": 4.9},
                  {"field": "causes.needlessElections.downtimeMsPerYear.mean", "max": "1m"}]}
      """;

  @TempDir Path folder;

  private Path rates() throws IOException {
    return Files.writeString(folder.resolve("rates.json"), RATES);
  }

  @Test
  void takesOverWhereARunHitsItsCapAndLeavesItsFilesAlone() throws IOException {
    Path out = folder.resolve("out");
    Cli run = Cli.run("run", rates(), "--out", out);
    String runsPage = Files.readString(out.resolve("report.html"));

    Cli estimate = Cli.run("availability", rates(), "--out", out, "--objective", "99.9%");

    assertThat(run.err()).contains("use \"electsim availability\"", "nines.mean is not judged");
    assertThat(estimate.status()).isZero();
    assertThat(estimate.out()).contains("lost quorum", "not seen", "misses 99.9%");
    assertThat(out.resolve("report.html")).hasContent(runsPage);
    assertThat(out.resolve("availability.html")).content().contains("How bad a year can be");
    assertThat(out.resolve("availability-charts/causes.svg")).isNotEmptyFile();
  }

  @Test
  void aFailedExpectationIsExitStatusOne() throws IOException {
    Cli estimate = Cli.run("availability", rates(), "--json", "--set", "faults.0.for=8h");

    JsonNode result = estimate.json().at("/results/0");
    assertThat(estimate.status()).isEqualTo(Main.FAILED);
    assertThat(estimate.err()).contains("expect failed: raft: nines.mean is 4.3");
    assertThat(result.at("/availability/mean").doubleValue())
        .isStrictlyBetween(
            result.at("/availability/ci95/0").doubleValue(),
            result.at("/availability/ci95/1").doubleValue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--objective=0.9999", "--objective=100", "--time-limit=0s", "--trials=5"})
  void aBadFlagIsNamed(String flag) throws IOException {
    Cli estimate = Cli.run("availability", rates(), "--json", flag);

    assertThat(estimate.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(estimate.err()).contains(flag.substring(0, flag.indexOf('=')));
  }
}
