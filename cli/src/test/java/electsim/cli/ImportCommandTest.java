package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
  private static final Path EXAMPLES = Path.of("../scenarios/examples");

  @Test
  void whatItPrintsRunsAsItIs(@TempDir Path folder) throws IOException {
    Cli imported =
        Cli.run(
            "import",
            EXAMPLES.resolve("configs/etcd.yml"),
            EXAMPLES.resolve("regions.csv"),
            "--site",
            "etcd1=East US",
            "--site",
            "etcd2=East US",
            "--site",
            "10.0.0.13=West Europe");
    Path scenario = Files.writeString(folder.resolve("mine.json"), imported.out());

    var results = Cli.run("run", scenario, "--trials", 4, "--json").json().get("results");

    assertThat(results.findValuesAsText("variant"))
        .containsExactly(
            "killed leader",
            "silent leader",
            "rolling restart",
            "loss of East US",
            "loss of West Europe");
    // Two of the three voters are in East US.
    assertThat(results)
        .extracting(result -> result.get("unfinished").asInt())
        .containsExactly(0, 0, 0, 4, 0);
  }

  @Test
  void warningsGoToStandardErrorAndJsonHasNoComments() throws IOException {
    Cli imported =
        Cli.run(
            "import", EXAMPLES.resolve("configs/elasticsearch.yml"), "--json", "--release", "6.8");

    assertThat(imported.err()).contains("warning: minimum_master_nodes");
    assertThat(imported.out()).doesNotContain("//");
    assertThat(imported.json().at("/algorithms/0/version").asText()).isEqualTo("6.8");
  }

  @Test
  void badInputPrintsNoScenario() {
    Cli refused = Cli.run("import", EXAMPLES.resolve("configs/zoo.cfg"), "--site", "zk1");

    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains("HOST=NAME");
  }
}
