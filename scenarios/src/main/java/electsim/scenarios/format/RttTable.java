package electsim.scenarios.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Time;
import electsim.scenarios.input.CsvRows;
import electsim.scenarios.input.InputFiles;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Value;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads round trips between sites from a CSV file. */
public final class RttTable {
  private RttTable() {}

  /** Round trips in nanoseconds, from site to site, in the file's order. */
  public static Map<String, Map<String, Long>> read(Path file) {
    return read(file.toString(), InputFiles.read(file));
  }

  /** The same of a text, which errors call {@code source}. */
  public static Map<String, Map<String, Long>> parse(String source, String text) {
    return read(source, text.getBytes(UTF_8));
  }

  private static Map<String, Map<String, Long>> read(String source, byte[] bytes) {
    List<String> comments =
        new String(bytes, UTF_8).lines().filter(line -> line.matches("\\W{0,9}#.*")).toList();
    return RttRows.read(source, CsvRows.read(source, bytes), comments);
  }

  /** Spells a table as a scenario's {@code rtt}. */
  public static ObjectNode write(Map<String, Map<String, Long>> table) {
    ObjectNode json = Json.object();
    table.forEach(
        (from, row) ->
            row.forEach((to, nanos) -> json.withObjectProperty(from).put(to, Time.format(nanos))));
    return json;
  }

  /**
   * Replaces each file that {@code network.rtt} names by its table, in variants and sweeps too.
   *
   * @param path that of {@code value} in its scenario
   * @param folder null if no file may be read
   */
  public static Value inline(String path, Value value, @Nullable Path folder) {
    boolean isRtt = ("." + path).endsWith(".network.rtt");
    if (isRtt && value.scalar().isTextual()) {
      return Value.of(value.origin(), write(read(file(value, folder))));
    }
    if (value.isList() && path.startsWith(ScenarioFormat.SWEEP.name())) {
      return Value.list(
          value.origin(), value.items().stream().map(v -> inline(path, v, folder)).toList());
    }
    if (!value.isObject() || isRtt) {
      return value;
    }
    Map<String, Value> fields = new LinkedHashMap<>();
    value.fields().forEach((key, v) -> fields.put(key, inline(join(path, key), v, folder)));
    return Value.object(value.origin(), fields);
  }

  private static String join(String path, String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  private static Path file(Value value, @Nullable Path folder) {
    if (folder == null) {
      throw value.error(
          "names a file, and none is read here; write the table itself, such as"
              + " {\"east\": {\"west\": \"70ms\"}}");
    }
    String name = value.scalar().textValue();
    try {
      // On the command line, a path is first of all one from the working folder.
      boolean typed = value.origin().line() == 0 && Files.isRegularFile(Path.of(name));
      Path file = typed ? Path.of(name) : folder.resolve(name);
      if (Files.isRegularFile(file)) {
        return file;
      }
      throw value.error(
          "names "
              + file
              + ", which is not a file; give a CSV file's path from the scenario's"
              + " folder, or a table such as {\"east\": {\"west\": \"70ms\"}}");
    } catch (InvalidPathException e) {
      throw value.mustBe("a CSV file's path");
    }
  }
}
