package electsim.importer.wrapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the given files lie, and where those that they name are looked for. */
public interface Shelf {
  /** The file system. */
  Shelf DISK = new Disk();

  /** Texts by their names, and nothing else: the file system is never consulted. */
  static Shelf of(Map<Path, String> texts) {
    return new Texts(texts);
  }

  boolean hasFile(Path path);

  /** What is in a folder, in order; empty if there is no such folder. */
  Optional<List<Path>> list(Path folder);

  String text(Path file);

  /** See {@link #DISK}. */
  record Disk() implements Shelf {
    @Override
    public boolean hasFile(Path path) {
      return Files.isRegularFile(path);
    }

    @Override
    public Optional<List<Path>> list(Path folder) {
      if (!Files.isDirectory(folder)) {
        return Optional.empty();
      }
      try (Stream<Path> files = Files.list(folder)) {
        return Optional.of(files.sorted().toList());
      } catch (IOException e) {
        throw BadInput.of(folder, e);
      }
    }

    @Override
    public String text(Path file) {
      return new String(InputFiles.read(file), UTF_8);
    }
  }

  /** See {@link #of}. */
  record Texts(Map<Path, String> texts) implements Shelf {
    @Override
    public boolean hasFile(Path path) {
      return texts.containsKey(path);
    }

    @Override
    public Optional<List<Path>> list(Path folder) {
      return Optional.of(
              texts.keySet().stream()
                  .filter(each -> folder.equals(each.getParent()))
                  .sorted()
                  .toList())
          .filter(files -> !files.isEmpty());
    }

    @Override
    public String text(Path file) {
      return texts.getOrDefault(file, "");
    }
  }
}
