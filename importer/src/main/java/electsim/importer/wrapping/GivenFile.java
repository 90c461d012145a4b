package electsim.importer.wrapping;

import static java.util.stream.Collectors.joining;

import electsim.scenarios.input.BadInput;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The text of a file, or of one that another holds, as a ConfigMap does.
 *
 * @param part the name of the file that is held; empty for the whole of {@code path}
 */
public record GivenFile(Shelf shelf, Path path, String part, String text) {
  /** What editors, terminals and wikis add: invisible marks, colour codes and code fences. */
  private static final Pattern PASTED =
      Pattern.compile("[\\uFEFF\\u200B]|\\e\\[[\\d;]*+m|^```\\w*+$", Pattern.MULTILINE);

  public static GivenFile read(Shelf shelf, Path path) {
    String text = shelf.text(path);
    if (text.indexOf(0) >= 0) {
      throw BadInput.at(path, 0, "is binary or UTF-16; save it as UTF-8 text");
    }
    String lines = text.replace('\u00a0', ' ').lines().collect(joining("\n"));
    return new GivenFile(shelf, path, "", PASTED.matcher(lines).replaceAll(""));
  }

  public GivenFile holding(String name, String content) {
    return new GivenFile(shelf, path, name, content);
  }

  public String name() {
    return part.isEmpty() ? path.toString() : path + " (" + part + ")";
  }

  /** The same for a file however its path is spelled. */
  public String identity() {
    return path.toAbsolutePath().normalize() + "\n" + part;
  }

  /** The file that a path in this one leads to, from this one's folder. */
  public Optional<GivenFile> sibling(String other) {
    return resolve(other).filter(shelf::hasFile).map(found -> read(shelf, found));
  }

  Optional<Path> resolve(String other) {
    try {
      return Optional.of(path.resolveSibling(other).normalize());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The text with its {@code #} comment lines blanked, so that line numbers stay true. */
  public String withoutComments() {
    return text.lines()
        .map(line -> line.strip().startsWith("#") ? "" : line)
        .collect(joining("\n"));
  }

  public BadInput bad(String problem) {
    return BadInput.at(name(), 0, problem);
  }

  /** What follows the last slash. */
  public static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
