package electsim.scenarios;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the folder for a command's results. The first to write to {@code results/NAME} signs it
 * and keeps it, and others of that name get {@code NAME-2} and so on.
 */
public final class Destination {
  private static final String RESULTS = "results";
  private static final String SIGNATURE = ".electsim-source";
  private static final List<String> RECALIBRATED =
      List.of("portOpening", "dialStart", "learnerSync", "pipelineStart");

  /** What the results are of, as a folder's signature would say it. */
  private interface Source {
    String seenFrom(Path folder) throws IOException;
  }

  private final String name;
  private final Source source;

  /** Whether the results in a folder that nobody has signed are this source's. */
  private final Predicate<Path> recognises;

  private Destination(String name, Source source, Predicate<Path> recognises) {
    this.name = name;
    this.source = source;
    this.recognises = recognises;
  }

  /**
   * For a scenario. It signs with the way from the folder to its file, which outlasts an edit of
   * the file and a move of the whole project.
   *
   * @param file as the command line names it
   */
  public static Destination of(Path file, Scenario scenario, Catalog catalog) {
    Path typed = Path.of(Shipped.display(Shipped.locate(file))).toAbsolutePath().normalize();
    return new Destination(
        name(file),
        folder ->
            folder
                .toRealPath()
                .relativize(Files.isRegularFile(typed) ? typed.toRealPath() : typed)
                .toString(),
        folder -> holds(folder, scenario, catalog));
  }

  /** For what a command makes of several scenarios, such as a comparison. */
  public static Destination of(String command, String name) {
    return new Destination(
        name,
        folder -> "electsim " + command,
        folder -> !Files.exists(folder.resolve(Summary.FILE)));
  }

  /** What a scenario file's folder is called, if no other has taken that name. */
  public static String name(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?<=[^.])\\.[^.]*$", "");
  }

  /**
   * The folder that --out names, or else this source's own under {@code results}.
   *
   * @param notes told why, if that is not the folder that the name suggests
   */
  public Path choose(@Nullable Path out, Consumer<String> notes) {
    return out == null ? under(Path.of(RESULTS), notes) : at(out);
  }

  Path under(Path results, Consumer<String> notes) {
    Path plain = results.resolve(name);
    try {
      Files.createDirectories(results);
      Path folder = signedEarlier(results).orElse(plain);
      for (int copy = 2; !sign(folder); copy++) {
        folder = results.resolve(name + "-" + copy);
      }
      if (!folder.equals(plain)) {
        notes.accept("Writing to " + folder + ", since other results had the name " + plain + ".");
      }
      return folder;
    } catch (IOException e) {
      throw BadInput.of(plain, e);
    }
  }

  /** If --out names another's folder, that comes to hold the results of both, and is nobody's. */
  Path at(Path out) {
    try {
      if (out.toAbsolutePath().normalize().resolveSibling("").endsWith(RESULTS) && !sign(out)) {
        Files.deleteIfExists(out.resolve(SIGNATURE));
      }
    } catch (IOException e) {
      // Opening the folder says what is wrong with it.
    }
    return out;
  }

  private Optional<Path> signedEarlier(Path results) throws IOException {
    try (Stream<Path> all = Files.list(results)) {
      for (Path folder : all.sorted().toList()) {
        String each = String.valueOf(folder.getFileName());
        boolean named = each.equals(name) || each.replaceFirst("-\\d+$", "").equals(name);
        if (named && isSigned(folder)) {
          return Optional.of(folder);
        }
      }
    }
    return Optional.empty();
  }

  /** Takes a folder, unless it is another's. Of two commands that race for one, one gets it. */
  private boolean sign(Path folder) throws IOException {
    if (!Files.exists(folder.resolve(SIGNATURE))
        && (!ResultFolder.hasResults(folder) || recognises.test(folder))) {
      try {
        Files.createDirectories(folder);
        Files.writeString(
            folder.resolve(SIGNATURE), source.seenFrom(folder), StandardOpenOption.CREATE_NEW);
      } catch (FileAlreadyExistsException taken) {
        // By another command, or by a file of the folder's name.
      }
    }
    return isSigned(folder);
  }

  private boolean isSigned(Path folder) throws IOException {
    Path signature = folder.resolve(SIGNATURE);
    return Files.exists(signature) && Files.readString(signature).equals(source.seenFrom(folder));
  }

  /** Whether a folder's summary is of this scenario, with any seed and number of trials. */
  private static boolean holds(Path folder, Scenario scenario, Catalog catalog) {
    try {
      JsonNode stored = Summary.read(folder).scenario();
      return essence(Draft.of(stored, Summary.FILE, catalog).check()).equals(essence(scenario));
    } catch (BadInput unknown) {
      return false;
    }
  }

  /** Without the defaults that 0.1.0, which signed no folder, wrote out otherwise. */
  private static JsonNode essence(Scenario scenario) {
    ObjectNode json = scenario.json().deepCopy().remove(List.of("seed", "trials"));
    json.findParents("portOpening").forEach(each -> ((ObjectNode) each).remove(RECALIBRATED));
    json.findParents("at").stream()
        .filter(fault -> fault.path("at").asText().equals("0ms"))
        .forEach(fault -> ((ObjectNode) fault).remove("at"));
    return json;
  }
}
