package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.results.Summary;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReproduceCommandTest {
  @Test
  void printsMeasuredBesideSimulatedAndWritesAReport(@TempDir Path out) {
    Cli done = Cli.run("reproduce", "zen", "--trials", 50, "--seed", 7, "--out", out);

    assertThat(done.status()).isZero();
    assertThat(done.out())
        .containsPattern("median agreedMs +3,041 +3,0\\d\\d +[-+]?0\\.\\d% +2% +within")
        .contains("Calibrated:");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("electsim reproduce zen --trials 50 --seed 7");
    assertThat(out.resolve("charts/zen-3-nodes-killed.png")).isNotEmptyFile();
    assertThat(Summary.read(out.resolve("runs/zen-3n-kill")).results().get(0).seed()).isEqualTo(7);
  }

  @Test
  void theVerdictFollowsTheNumbers() throws IOException {
    Cli done =
        Cli.run(
            "reproduce",
            "etcd",
            "--json",
            "--trials",
            200,
            "--set",
            "algorithms.election-timeout=1500");
    JsonNode etcd = done.json().at("/experiments/0");

    assertThat(etcd.get("met").asBoolean()).isFalse();
    assertThat(etcd.get("verdict").asText()).startsWith("Outside their tolerances: 6 of 6");
    assertThat(etcd.at("/comparisons/0/error").asDouble()).isBetween(0.4, 0.65);
  }

  @Test
  void aMisspeltNameGetsAdvice() {
    Cli refused = Cli.run("reproduce", "zookeper");

    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.err()).contains("did you mean \"zookeeper\"");
  }
}
