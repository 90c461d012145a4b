package electsim.scenarios;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.InputFiles;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.ValueParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The scenarios and measurements that travel in the jar, by names such as "examples/x.json". */
public final class Shipped {
  private static final String FOLDER = "electsim/shipped";
  private static final String PREFIX = "scenarios/";
  private static final String JSON = ".json";

  private Shipped() {}

  /** A scenario by the name that commands take, with its title and its description. */
  public record Listed(String scenario, String name, String description) {
    private static Listed of(String file) {
      JsonNode json = ValueParser.parse(InputFiles.read(path(file)), file).json();
      return new Listed(stem(file), json.path("name").asText(), json.path("description").asText());
    }
  }

  /** Opens the jar on first use. */
  private static final class Root {
    static final Path PATH = open();

    private static Path open() {
      try {
        Path code =
            Path.of(Shipped.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        return Files.isDirectory(code)
            ? code.resolve(FOLDER)
            : FileSystems.newFileSystem(code).getPath("/" + FOLDER);
      } catch (IOException | URISyntaxException e) {
        throw new IllegalStateException("cannot open electsim's own jar", e);
      }
    }
  }

  /** A path that {@link Files} can read, such as that of "data/etcd/README.md". */
  public static Path path(String name) {
    return Root.PATH.resolve(name);
  }

  public static Scenario scenario(String name) {
    return Scenario.load(path(name));
  }

  public static List<Listed> listed() {
    return scenarios("").stream().map(Listed::of).toList();
  }

  /** The names of the scenarios in a folder such as "incidents", or in all for "", sorted. */
  public static List<String> scenarios(String folder) {
    if (!Files.isDirectory(path(folder))) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(path(folder))) {
      return files
          .map(file -> Root.PATH.relativize(file).toString().replace(File.separatorChar, '/'))
          .filter(name -> name.endsWith(JSON) && !name.startsWith("data/"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The file that a command line names: the user's own if it exists, or else a shipped scenario, as
   * "scenarios/examples/leader-crash.json", "examples/leader-crash" or "leader-crash".
   */
  public static Path locate(Path given) {
    if (Files.exists(given) && !Files.isDirectory(given)) {
      return given;
    }
    String typed = given.toString().replace(File.separatorChar, '/');
    List<String> all = scenarios("");
    List<String> found = all.stream().filter(name -> isCalled(name, typed)).toList();
    if (found.size() == 1) {
      return path(found.get(0));
    }
    if (Files.isDirectory(given)) {
      throw BadInput.at(given, 0, "is a folder; name a scenario file");
    }
    if (typed.endsWith(JSON) && !typed.startsWith(PREFIX)) {
      throw BadInput.at(given, 0, "no such file; check the path");
    }
    List<String> choices = (found.isEmpty() ? all : found).stream().map(Shipped::stem).toList();
    String wanted = stem(typed.startsWith(PREFIX) ? typed.substring(PREFIX.length()) : typed);
    throw BadInput.at(
        given, 0, "no such file or shipped scenario; " + Nearest.advice(wanted, choices));
  }

  /** A bare "leader-crash.json" is not among a scenario's names: that is a user's missing file. */
  private static boolean isCalled(String name, String typed) {
    return typed.equals(PREFIX + name)
        || typed.equals(name)
        || ("/" + PREFIX + stem(name)).endsWith("/" + typed);
  }

  private static String stem(String name) {
    return name.endsWith(JSON) ? name.substring(0, name.length() - JSON.length()) : name;
  }

  /** A path as a user would type it: a shipped file's is its place in the source tree. */
  public static String display(Path file) {
    String path = file.toString().replace(File.separatorChar, '/');
    int inJar = path.indexOf("/" + FOLDER + "/");
    return inJar < 0 ? file.toString() : PREFIX + path.substring(inJar + FOLDER.length() + 2);
  }
}
