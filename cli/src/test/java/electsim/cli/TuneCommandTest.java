package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneCommandTest {
  private static final String FAULTS =
      """
      faults=[{"type": "kill", "target": "leader"},
              {"type": "pause", "target": "leader", "every": "20s", "for": "9s"}]
      """;

  @TempDir Path folder;

  @Test
  @Tag("long")
  void tunesAnImportedConfigurationAndWritesAScenarioThatRuns() throws IOException {
    Path mine = folder.resolve("mine.json");
    Files.writeString(mine, Cli.run("import", "../scenarios/examples/configs/zoo.cfg").out());
    Path out = folder.resolve("out");

    Cli.run("run", mine, "--trials", 2, "--out", out);
    String runsPage = Files.readString(out.resolve("report.html"));

    Cli tuned =
        Cli.run(
            "tune",
            mine,
            "--set",
            FAULTS,
            "--set",
            "nodes=3",
            "--set",
            "workload=none",
            "--trials",
            100,
            "--budget",
            "2/minute",
            "--time-limit",
            "1h",
            "--out",
            out);

    assertThat(tuned.status()).isZero();
    assertThat(tuned.out()).contains("Confirmed: ", "For zoo.cfg", "\ntickTime=", "silent leader");
    assertThat(out.resolve("tune.html")).content().contains("maxSessionTimeout");
    assertThat(out.resolve("report.html")).hasContent(runsPage);
    assertThat(out.resolve("charts/winners.svg")).exists();
    assertThat(Cli.run("report", out).status()).isZero();
    assertThat(out.resolve("tune-charts")).isNotEmptyDirectory();
    assertThat(Cli.run("run", out.resolve("tuned.json"), "--trials", 5, "--json").status())
        .isZero();
  }

  @Test
  void noStableSettingIsStatusOne() throws IOException {
    Cli tuned =
        Cli.run(
            "tune",
            "examples/leader-crash",
            "--set",
            "algorithms=[\"consul\"]",
            "--set",
            "faults.0.target=all",
            "--json");

    JsonNode advice = tuned.json().at("/results/0");
    assertThat(tuned.status()).isOne();
    assertThat(advice.get("status").asText()).isEqualTo("no-failover");
    assertThat(advice.get("lines")).isEmpty();
  }

  @Test
  void aBadBudgetOrTimeLimitIsNamed() {
    for (String flag : new String[] {"--budget", "--time-limit"}) {
      Cli refused = Cli.run("tune", "examples/tune-etcd", flag, "5", "--json");

      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains(flag);
    }
  }
}
