package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.api.Algorithm;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example's ring election against sim-core alone, and uses it as its author would. */
class PluginTest {
  private static final Path RING = Path.of("../examples/ring");
  private static final Path SCENARIO = RING.resolve("ring.json");

  @TempDir static Path folder;
  private static Path jar;

  @BeforeAll
  static void build() throws URISyntaxException {
    Path core =
        Path.of(Algorithm.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path sources = RING.resolve("src/main/java/example/ring");
    Path classes = folder.resolve("classes");
    jar = folder.resolve("ring.jar");
    tool(
        "javac",
        "-cp",
        core,
        "-d",
        classes,
        sources.resolve("Ring.java"),
        sources.resolve("RingNode.java"));
    tool("jar", "-cf", jar, "-C", classes, ".", "-C", RING.resolve("src/main/resources"), ".");
  }

  private static void tool(String name, Object... args) {
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);

    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  @Test
  void itGetsStatistics() throws IOException {
    Cli run = Cli.run("run", SCENARIO, "--plugin", jar, "--json", "--trials", 20);
    JsonNode ring = run.json().at("/results/0");

    assertThat(run.status()).isZero();
    assertThat(ring.get("winners").toString()).isEqualTo("{\"4\":20}");
    assertThat(ring.at("/servingMs/p50").asDouble()).isBetween(270.0, 330.0);
    assertThat(ring.at("/messagesByType/Candidate").asDouble()).isGreaterThanOrEqualTo(5);
  }

  @Test
  void itGetsTheTrace() {
    Cli trace = Cli.run("trace", SCENARIO, "--plugin", jar, "--algorithm", "ring", "--trial", 1);

    assertThat(trace.out()).contains("Candidate", "follower of 4");
  }

  @Test
  void itGetsTheReplay() {
    Path out = folder.resolve("replay");
    Cli trace = Cli.run("trace", SCENARIO, "--plugin", jar, "--trial", 1, "--out", out);

    assertThat(trace.status()).isZero();
    assertThat(out.resolve("replay.html")).content().contains("A ring against Bully: replay");
  }

  @Test
  void checkFindsItsTrueFlawsAndNoOthers() {
    String ring = "algorithms=[\"ring\"]";
    Cli check =
        Cli.run(
            "check",
            SCENARIO,
            "--plugin",
            jar,
            "--set",
            ring,
            "--trials",
            30,
            "--out",
            folder.resolve("check"));

    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out()).contains("Split brain", "Lost writes").doesNotContain("No recovery");
  }

  @Test
  void itsSettingsAreListedAndChecked() {
    assertThat(Cli.run("algorithms", "--plugin", jar).out()).contains("hopTimeout");
    assertThat(Cli.run("run", SCENARIO, "--plugin", jar, "--set", "algorithms.hopTimeout=5").err())
        .contains("needs a unit");
  }

  @Test
  void aTypeCannotBeRegisteredTwice() {
    Cli twice = Cli.run("algorithms", "--plugin", jar, "--plugin", jar);

    assertThat(twice.status()).isEqualTo(2);
    assertThat(twice.err()).contains("two algorithms have the type \"ring\"");
  }
}
