package electsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.input.Json;
import electsim.scenarios.results.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the archive away from the source, and uses it from there. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
  private static final String NAME = "electsim-" + Version.get();

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws IOException, InterruptedException {
    Path parent = Files.createDirectory(folder.resolve("my tools"));
    run("tar", "-xzf", Path.of(System.getProperty("built"), NAME + ".tar.gz"), "-C", parent);
    home = parent.resolve(NAME);
  }

  private static String run(Object... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).isZero();
    return out;
  }

  @Test
  void aShippedExampleRunsFromAnyFolderThroughALink() throws IOException, InterruptedException {
    Path link = Files.createSymbolicLink(folder.resolve("electsim"), home.resolve("bin/electsim"));
    run(link, "run", "examples/leader-crash", "--trials", 5);
    Path summary = folder.resolve("results/leader-crash/summary.json");

    assertThat(Json.MAPPER.readTree(summary.toFile()))
        .isEqualTo(Cli.run("run", "examples/leader-crash", "--trials", 5, "--json").json());
  }

  @Test
  void publishedDataIsReadFromTheJar() throws IOException, InterruptedException {
    assertThat(
            run(home.resolve("bin/electsim"), "reproduce", "zookeeper", "--trials", 20, "--json"))
        .isEqualTo(Cli.run("reproduce", "zookeeper", "--trials", 20, "--json").out());
  }

  @Test
  void theLibraryExampleRuns() throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path source = home.resolve("examples/library/Failover.java");

    assertThat(run(java, "-cp", home.resolve("lib/electsim.jar"), source).lines())
        .hasSize(4)
        .allMatch(line -> line.matches("(raft|etcd) \\(nodes=[37]\\): \\d{3,4} ms at p99"));
  }

  @Test
  void theJarCarriesItsLicences() throws IOException {
    try (JarFile jar = new JarFile(home.resolve("lib/electsim.jar").toFile())) {
      assertThat(Stream.of("LICENSE", "NOTICE", "jfreechart.txt"))
          .allMatch(name -> jar.getEntry("META-INF/electsim/" + name) != null);
    }
  }

  @Test
  void itHoldsTheRestOfWhatUsersNeed() {
    assertThat(home.resolve("completion/electsim.bash")).content().contains("--trials");
    assertThat(home.resolve("bin/electsim.cmd")).content().contains("\r\n");
    assertThat(
            Stream.of(
                "LICENSE",
                "NOTICE",
                "licenses/jfreechart.txt",
                "docs/scenarios.md",
                "scenarios/examples/leader-crash.json"))
        .allSatisfy(name -> assertThat(home.resolve(name)).isNotEmptyFile());
    assertThat(home.resolve("scenarios/src")).doesNotExist();
  }
}
