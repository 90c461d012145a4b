package electsim.scenarios.results;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The contents of {@code summary.json}.
 *
 * @param version that of the electsim that ran it
 * @param scenario as run, with every default filled in
 */
public record Summary(int format, String version, ObjectNode scenario, List<Result> results) {

  public static final String FILE = "summary.json";

  /** The one key that every format has. */
  private record Header(long format) {}

  public static Summary of(ObjectNode scenario, List<Result> results) {
    return new Summary(Version.FORMAT, Version.get(), scenario, List.copyOf(results));
  }

  /** Reads a summary file, or the one in a folder of results. */
  public static Summary read(Path fileOrFolder) {
    Path file = Files.isDirectory(fileOrFolder) ? fileOrFolder.resolve(FILE) : fileOrFolder;
    String advice =
        "is not a summary of format " + Version.FORMAT + "; make one with \"electsim run\"";
    try {
      Header header = parse(file, Header.class);
      Version.refuseNewer(file, header == null ? 0 : header.format());
      Summary summary = parse(file, Summary.class);
      if (summary == null || !summary.isWhole()) {
        throw BadInput.at(file, 0, advice);
      }
      return summary;
    } catch (JsonProcessingException e) {
      throw BadInput.at(file, e.getLocation() == null ? 0 : e.getLocation().getLineNr(), advice);
    } catch (IOException e) {
      throw BadInput.of(file, e);
    }
  }

  private static <T> @Nullable T parse(Path file, Class<T> type) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Json.MAPPER.readValue(in, type);
    }
  }

  /** Writes this as the next {@code summary.json} of a folder. */
  public void stage(ResultFolder folder) {
    try (Writer out = Files.newBufferedWriter(folder.stage(FILE))) {
      Json.pretty(this, out);
    } catch (IOException e) {
      throw BadInput.of(folder.path(), e);
    }
  }

  private boolean isWhole() {
    return format == Version.FORMAT
        && scenario != null
        && results != null
        && !results.isEmpty()
        && results.stream().allMatch(Records::isComplete);
  }

  /** The first result with a label. */
  public Result result(String label) {
    return results.stream()
        .filter(result -> result.label().equals(label))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no result has the label " + label));
  }
}
