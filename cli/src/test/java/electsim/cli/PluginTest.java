package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example plugins, and uses them as their authors would. */
class PluginTest {
  private static final Path RING = Path.of("../examples/ring");
  private static final Path SCENARIO = RING.resolve("ring.json");

  @TempDir static Path folder;
  private static Path jar;

  @BeforeAll
  static void buildTheRingAgainstSimCoreAlone() throws IOException, URISyntaxException {
    jar = build(RING, folder, Algorithm.class);
  }

  /** Compiles an example against the modules of these classes, and gives its jar. */
  static Path build(Path example, Path folder, Class<?>... modules)
      throws IOException, URISyntaxException {
    List<String> classPath = new ArrayList<>();
    for (Class<?> module : modules) {
      classPath.add(
          Path.of(module.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    Path classes = folder.resolve(example.getFileName());
    Path built = folder.resolve(example.getFileName() + ".jar");
    List<Object> javac =
        new ArrayList<>(List.of("-cp", String.join(File.pathSeparator, classPath), "-d", classes));
    try (Stream<Path> files = Files.walk(example.resolve("src/main/java"))) {
      files.filter(Files::isRegularFile).forEach(javac::add);
    }
    tool("javac", javac.toArray());
    tool("jar", "-cf", built, "-C", classes, ".", "-C", example.resolve("src/main/resources"), ".");
    return built;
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
  void aRaftWithPrioritiesTakesUnderFiftyLinesAndElectsItsFavourite()
      throws IOException, URISyntaxException {
    Path example = Path.of("../examples/priority-raft");
    Path plugin = build(example, folder, Algorithm.class, Raft.class);
    Cli run =
        Cli.run(
            "run", example.resolve("priority.json"), "--plugin", plugin, "--json", "--trials", 40);

    assertThat(run.json().at("/results/0/winners").toString()).isEqualTo("{\"3\":40}");
    assertThat(run.json().at("/results/1/winners")).hasSize(4);
    assertThat(
            Files.readAllLines(example.resolve("src/main/java/example/priority/PriorityRaft.java")))
        .hasSizeLessThan(50);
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
