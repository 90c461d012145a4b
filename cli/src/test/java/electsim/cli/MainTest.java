package electsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Shipped;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  private static final String EXAMPLE = "examples/leader-crash";

  @Test
  void jsonPrintsOnlyTheSummaryAndWritesNothing() throws IOException {
    Cli run = Cli.run("run", EXAMPLE, "--json", "--trials", 3, "--seed", -4, "--set", "nodes=3");

    assertThat(run.status()).isZero();
    assertThat(run.json().at("/scenario/seed").asInt()).isEqualTo(-4);
    assertThat(run.json().at("/results/0/trials").asInt()).isEqualTo(3);
    assertThat(run.json().at("/results/0/leaderlessMsByNode")).hasSize(3);
    assertThat(Path.of("results")).doesNotExist();
  }

  @Test
  void aFailedExpectationIsStatusOneAndTheResultsAreStillStored(@TempDir Path out)
      throws IOException {
    String expect = "expect=[{\"field\": \"outages\", \"max\": 0}]";
    Cli run =
        Cli.run(
            "run",
            EXAMPLE,
            "--json",
            "--out",
            out,
            "--trials",
            2,
            "--set",
            "algorithms=[\"raft\"]",
            "--set",
            expect);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("raft: outages is 2, expected at most 0");
    assertThat(Files.readString(out.resolve("summary.json"))).isEqualTo(run.out());
  }

  @Test
  void warningsGoToStandardError() {
    Cli run = Cli.run("run", EXAMPLE, "--json", "--trials", 1, "--set", "start=cold");

    assertThat(run.err()).contains("warning: raft: skipped 1 fault with nothing to hit");
  }

  @ParameterizedTest
  @CsvSource({
    "run absent.json, absent.json: no such file",
    "run, SCENARIO",
    "rnu, rnu",
    "run examples/leader-crash --trails 3, --trials",
    "run examples/leader-crash --trials 0, --trials must be a whole number",
    "run examples/leader-crash --trials many, --trials",
    "run examples/leader-crash --threads 0, --threads must be from 1",
    "run examples/leader-crash --set nodes, must be PATH=VALUE",
    "run examples/leader-crash --set host.fsync=2, host.fsync needs a unit",
    "run examples/leader-crash --set faults=[], needs a \"duration\"",
    "run examples/leader-crash --out pom.xml, pom.xml: is a file",
    "run examples/leader-crash --plugin pom.xml, pom.xml"
  })
  void badInputIsStatusTwoWithAMessageAndNoStackTrace(String words, String message) {
    Cli run = Cli.run((Object[]) words.split(" "));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("\tat ", "Exception");
    assertThat(run.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run examples/leader-crash --json --trials 1",
        "check examples/leader-crash --json --trials 1",
        "trace examples/leader-crash --algorithm raft",
        "report src/test/format-1/results --json",
        "import ../scenarios/examples/configs/zoo.cfg",
        "examples",
        "algorithms",
        "schema",
        "generate-completion",
        "--help"
      })
  void aFailedWriteToStandardOutputIsAnError(String words) {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int any) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    StringWriter err = new StringWriter();

    int status =
        Main.execute(new OutputStreamWriter(full, UTF_8), new PrintWriter(err), words.split(" "));

    assertThat(status).isEqualTo(2);
    assertThat(err.toString()).contains("cannot write to standard output: No space left");
  }

  @Test
  void algorithmsAreListedWithTheirDefaults() throws IOException {
    assertThat(Cli.run("algorithms").out())
        .contains("zookeeper:")
        .containsPattern("tickTime.*2000");
    assertThat(Cli.run("algorithms", "--json").json().findValuesAsText("type")).contains("etcd");
  }

  @Test
  void everyShippedScenarioIsListedByANameThatFindsIt() {
    assertThat(Cli.run("examples").out().lines())
        .hasSameSizeAs(Shipped.scenarios(""))
        .anyMatch(line -> line.matches(EXAMPLE + " +The leader's host dies"))
        .map(line -> line.split(" {2,}", 2))
        .allMatch(parts -> Files.exists(Shipped.locate(Path.of(parts[0]))) && !parts[1].isBlank());
  }

  @Test
  void theSchemaIsJson() throws IOException {
    JsonNode schema = Cli.run("schema").json();

    assertThat(schema.get("required").toString()).isEqualTo("[\"nodes\",\"algorithms\"]");
  }

  @Test
  void theVersionIsThatOfTheBuild() throws IOException {
    String version = Cli.run("--version").out().strip().replace("electsim ", "");

    assertThat(Files.readString(Path.of("pom.xml"))).contains("<version>" + version + "</version>");
  }
}
