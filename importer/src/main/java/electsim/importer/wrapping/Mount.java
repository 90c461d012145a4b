package electsim.importer.wrapping;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file or folder that is put into a container.
 *
 * @param target its path there
 * @param content from a path below the target, or "" for the target itself, to the file there or
 *     the files in that folder; empty if what is mounted is not at hand
 */
record Mount(String target, Function<String, Optional<List<GivenFile>>> content) {
  private static final Pattern SETTINGS = Pattern.compile("[^/]*\\.(hcl|json)");

  Mount {
    target = withoutLastSlash(target);
  }

  static String withoutLastSlash(String path) {
    return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
  }

  static Mount unknown(String target) {
    return new Mount(target, path -> Optional.empty());
  }

  /** Files by their paths below the target. */
  static Mount of(String target, Map<String, GivenFile> files) {
    return new Mount(
        target,
        path ->
            Optional.of(
                new TreeMap<>(files)
                    .entrySet().stream()
                        .filter(file -> file.getKey().equals(path) || isIn(path, file.getKey()))
                        .map(Map.Entry::getValue)
                        .toList()));
  }

  /** What lies beside the file that names it. An absolute path is one of some other machine. */
  static Mount beside(GivenFile file, String source, String target) {
    Shelf shelf = file.shelf();
    Optional<Path> root = file.resolve(source).filter(any -> !source.startsWith("/"));
    return new Mount(
        target,
        path ->
            root.filter(found -> shelf.hasFile(found) || shelf.list(found).isPresent())
                .flatMap(found -> file.resolve(source + "/" + path))
                .map(found -> read(shelf, found)));
  }

  private static List<GivenFile> read(Shelf shelf, Path path) {
    return shelf
        .list(path)
        .map(files -> files.stream().filter(each -> isIn("", each.getFileName().toString())))
        .orElse(Stream.of(path))
        .filter(shelf::hasFile)
        .map(each -> GivenFile.read(shelf, each))
        .toList();
  }

  /** Whether a server that is given the folder reads the file. */
  static boolean isIn(String folder, String file) {
    String prefix = folder.isEmpty() ? "" : folder + "/";
    return file.startsWith(prefix) && SETTINGS.matcher(file.substring(prefix.length())).matches();
  }
}
