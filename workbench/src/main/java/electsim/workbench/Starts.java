package electsim.workbench;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.importer.ImportOptions;
import electsim.importer.Importer;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.InputFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The texts with which work can begin. None of them needs another file. */
final class Starts {
  private Starts() {}

  /** The text of a file, with the table of each file of round trips that it names written in. */
  static ScenarioText file(Path file, Catalog catalog) {
    JsonNode inlined = Draft.load(file, catalog).json();
    byte[] bytes = InputFiles.read(file);
    // No UTF-8 has these two bytes, with which Windows marks what its shell writes.
    boolean wide = bytes[0] == (byte) 0xFF || bytes[0] == (byte) 0xFE;
    String decoded = new String(bytes, wide ? UTF_16 : UTF_8).replaceFirst("^\\uFEFF", "");
    ScenarioText text =
        new ScenarioText(decoded.lines().collect(Collectors.joining("\n", "", "\n")));
    return withTables(text, JsonPointer.empty(), text.json(), inlined);
  }

  private static ScenarioText withTables(
      ScenarioText text, JsonPointer path, JsonNode written, JsonNode inlined) {
    if (written.isTextual() && inlined.isObject()) {
      return text.with(path, inlined);
    }
    for (Map.Entry<String, JsonNode> field : written.properties()) {
      String key = field.getKey();
      text = withTables(text, path.appendProperty(key), field.getValue(), inlined.path(key));
    }
    for (int i = 0; written.isArray() && i < written.size(); i++) {
      text = withTables(text, path.appendIndex(i), written.get(i), inlined.path(i));
    }
    return text;
  }

  /** It is read on another thread, since an interrupt would close the jar for all later readers. */
  static ScenarioText example(String name, Catalog catalog) {
    Supplier<Optional<ScenarioText>> reading =
        () ->
            Shipped.scenarios("").stream()
                .filter((name + ".json")::equals)
                .findFirst()
                .map(file -> file(Shipped.path(file), catalog));
    return CompletableFuture.supplyAsync(reading)
        .join()
        .orElseThrow(() -> new BadInput("no shipped scenario is called \"" + name + "\""));
  }

  /** Imports the request's {@code files}, which are names with texts, under its options. */
  static ScenarioText imported(JsonNode request) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (JsonNode file : request.path("files")) {
      String name = file.path("name").asText();
      if (texts.put(name, file.path("text").asText()) != null) {
        throw new BadInput("two files are called \"" + name + "\"; rename one");
      }
    }
    if (texts.isEmpty()) {
      throw new BadInput("paste a configuration file first");
    }
    ImportOptions options =
        new ImportOptions(
            words(request, "sites"),
            words(request, "members"),
            word(request, "release"),
            word(request, "system"));
    return new ScenarioText(Importer.readTexts(texts, options).scenario());
  }

  private static List<String> words(JsonNode request, String key) {
    return word(request, key).map(all -> List.of(all.split("\\s*,\\s*"))).orElse(List.of());
  }

  private static Optional<String> word(JsonNode request, String key) {
    return Optional.of(request.path(key).asText().strip()).filter(word -> !word.isEmpty());
  }
}
