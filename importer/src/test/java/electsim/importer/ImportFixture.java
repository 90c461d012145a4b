package electsim.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import electsim.importer.Importer.Imported;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.run.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;

/** Writes files, imports them, and runs every scenario that comes out. */
abstract class ImportFixture {
  static final String ZOO =
      """
      tickTime=500
      initLimit=8
      syncLimit=4
      server.1=zk1.example.com:2888:3888
      server.2=zk2.example.com:2888:3888
      server.3=zk3.example.com:2888:3888
      """;

  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

  private static final Set<JsonNode> RUN = new HashSet<>();

  @TempDir Path folder;

  final List<String> sites = new ArrayList<>();
  final List<String> members = new ArrayList<>();
  String release;
  String system;

  /** The outcome of the latest import. */
  Imported imported;

  Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Imports files with these texts, named a, b, c and so on. */
  JsonNode scenario(String... texts) {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      files.add(write(Character.toString('a' + files.size()), text));
    }
    imported =
        Importer.read(
            files,
            new ImportOptions(
                sites, members, Optional.ofNullable(release), Optional.ofNullable(system)));
    if (RUN.add(imported.json())) {
      Scenario scenario = Scenario.parse(imported.scenario()).with("trials", 1);
      scenario.requireRunnable();
      assertThat(new Runner(1).run(scenario).results())
          .allSatisfy(result -> assertThat(result.skippedFaults() + result.capped()).isZero());
    }
    return json(imported.scenario());
  }

  /** The scenario's name, which has the system, its version and the number of voters. */
  String name(String... texts) {
    return scenario(texts).get("name").asText();
  }

  /** Some settings of the algorithm, parted by spaces; a missing one is "-". */
  String values(String keys, String... texts) {
    JsonNode settings = settings(texts);
    return Arrays.stream(keys.split(" ", 0))
        .map(key -> settings.path(key).asText("-"))
        .collect(joining(" "));
  }

  /** A Compose file with one service, whose further lines are given without their indent. */
  static String compose(String image, String lines) {
    return "services:\n  one:\n    image: " + image + "\n" + lines.indent(4);
  }

  JsonNode settings(String... texts) {
    return scenario(texts).at("/algorithms/0");
  }

  JsonNode nodes(String... texts) {
    return scenario(texts).get("nodes");
  }

  /** The message with which the files are refused, without the folder's name. */
  String refusal(String... texts) {
    return assertThatExceptionOfType(BadInput.class)
        .isThrownBy(() -> scenario(texts))
        .actual()
        .getMessage()
        .replace(folder + folder.getFileSystem().getSeparator(), "");
  }

  String warnings() {
    return String.join("\n", imported.warnings());
  }

  /** Reads JSON in which single quotes may stand for double ones. */
  static JsonNode json(String text) {
    try {
      return JSON.reader().with(JsonReadFeature.ALLOW_SINGLE_QUOTES).readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
