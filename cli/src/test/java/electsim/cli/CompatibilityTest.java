package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.ValueParser;
import electsim.scenarios.results.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of electsim 0.1.0 open whole. If one does not, change the reader and never the file. */
class CompatibilityTest {
  private static final Path STORED = Path.of("src/test/format-1");

  @TempDir Path folder;

  @Test
  void aScenarioWithEveryKeyRunsAndKeepsThemAll() throws IOException {
    Path file = STORED.resolve("every-key.json");
    Cli run = Cli.run("run", file, "--json");

    assertThat(run.status()).as(run.err()).isEqualTo(Main.DONE);
    assertThat(run.json().get("results")).hasSize(16);
    assertHolds(run.json().get("scenario"), read(file), "scenario");
  }

  @Test
  void storedResultsAreReadWhole() throws IOException {
    Path results = STORED.resolve("results");

    assertHolds(
        Cli.run("report", results, "--json").json(),
        read(results.resolve("summary.json")),
        "summary");
  }

  @Test
  void storedResultsAreDrawnAndStillKnownAsOurs() throws IOException {
    try (Stream<Path> files = Files.list(STORED.resolve("results"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    Cli report = Cli.run("report", folder);

    assertThat(report.err()).isEmpty();
    assertThat(report.out()).contains("328 ms", "The deadline", "sessions", "1 of 1 met");
    assertThat(folder.resolve("report.html")).content().contains("Stored by 0.1.0", "328 ms");
    assertThat(Stream.of("distribution", "phases", "throughput", "latency", "messages", "winners"))
        .allMatch(chart -> Files.exists(folder.resolve("charts/" + chart + ".svg")));
    ResultFolder.forRun(folder).close(); // It refuses files that it takes for somebody else's.
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "report"})
  void aNewerFormatIsNamedBeforeWhatItHolds(String command) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("new.json"), "{\"results\": \"new\", \"regions\": 3, \"format\": 2}");
    Cli refused = Cli.run(command, file, "--json");

    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.err()).contains("new.json: has format 2", "install a newer electsim");
  }

  private static JsonNode read(Path file) throws IOException {
    return ValueParser.parse(Files.readAllBytes(file), file.toString()).json();
  }

  /** A later release may add keys, but must keep every value that was written. */
  private static void assertHolds(JsonNode read, JsonNode written, String path) {
    if (written.isObject()) {
      written.forEachEntry((key, value) -> assertHolds(read.path(key), value, path + "." + key));
    } else if (written.isArray()) {
      assertThat(read).as(path).hasSameSizeAs(written);
      for (int i = 0; i < written.size(); i++) {
        assertHolds(read.path(i), written.get(i), path + "." + i);
      }
    } else {
      assertThat(Json.same(read, written)).as("%s: %s, not %s", path, read, written).isTrue();
    }
  }
}
