package electsim.scenarios.results;

import electsim.scenarios.input.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces files in a folder of results. New files are staged out of sight and moved in together,
 * so an interrupted command leaves the earlier ones whole. A file that electsim did not write, or
 * that has been edited since, is never overwritten or deleted.
 *
 * <pre>{@code
 * try (ResultFolder folder = ResultFolder.open(out, "report.html", "charts")) {
 *   folder.write("report.html", html);
 *   folder.commit();
 * }
 * }</pre>
 */
public final class ResultFolder implements AutoCloseable {
  public static final String TRIALS = "trials.csv";
  public static final String OUTAGES = "outages.csv";
  public static final String REPORT = "report.html";
  public static final String CHARTS = "charts";

  private static final String STAGING = ".electsim-staging-";

  /** What a run stores, and nothing can draw again. */
  private static final List<String> RECORDS = List.of(Summary.FILE, TRIALS, OUTAGES);

  private final Path folder;
  private final List<String> claimed;
  private final @Nullable String archive;
  private final Path staging;
  private final Thread onExit = new Thread(this::discard);
  private boolean discarded;

  private ResultFolder(Path folder, List<String> claimed, @Nullable String archive, Path staging) {
    this.folder = folder;
    this.claimed = claimed;
    this.archive = archive;
    this.staging = staging;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** Whether electsim has stored a summary or a report there. */
  public static boolean hasResults(Path folder) throws IOException {
    Manifest manifest = Manifest.read(folder);
    return Stream.of(Summary.FILE, REPORT)
        .anyMatch(name -> manifest.lists(name) && Files.exists(folder.resolve(name)));
  }

  /**
   * Checks that a folder's summary and CSV files are those of one run.
   *
   * @return a warning for each that has been changed since
   * @throws BadInput if a run was killed while it replaced them
   */
  public static List<String> verify(Path folder) {
    try {
      Manifest manifest = Manifest.read(folder);
      List<String> warnings = new ArrayList<>();
      for (String name : RECORDS) {
        if (manifest.isSuperseded(name)) {
          throw BadInput.at(
              folder,
              0,
              "may hold mixed files of two runs, since one was killed before it had replaced "
                  + name
                  + "; run it again, or name "
                  + folder.resolve(Summary.FILE)
                  + " to draw that alone");
        }
        if (manifest.lists(name) && manifest.isForeign(name)) {
          warnings.add(
              folder.resolve(name) + " is not as its run wrote it, so the files may be mixed");
        }
      }
      return warnings;
    } catch (IOException e) {
      throw BadInput.of(folder, e);
    }
  }

  /** Opens a folder for all that {@code run} writes. */
  public static ResultFolder forRun(Path folder) {
    return open(folder, Summary.FILE, TRIALS, OUTAGES, REPORT, CHARTS);
  }

  /**
   * Opens a folder before the work starts, creating it if need be.
   *
   * @param names the files and subfolders to replace; electsim's earlier files under them all go
   * @throws BadInput if the folder cannot be written, or one of those files is somebody else's
   */
  public static ResultFolder open(Path folder, String... names) {
    return open(folder, List.of(names), null);
  }

  /**
   * Opens a folder in which nothing is deleted: an earlier file, even one that has been edited,
   * moves to the subfolder {@code archive}, which may also take new files.
   */
  public static ResultFolder openKeeping(Path folder, String name, String archive) {
    return open(folder, List.of(name, archive), archive);
  }

  private static ResultFolder open(Path folder, List<String> names, @Nullable String archive) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw BadInput.at(folder, 0, "is a file; give --out a folder");
    }
    try {
      Manifest manifest = Manifest.read(folder);
      for (String name : names) {
        boolean subfolder =
            !name.contains(".")
                && Files.isDirectory(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
        boolean movable = archive != null && manifest.lists(name);
        if (!subfolder && !movable && manifest.isForeign(name)) {
          throw BadInput.at(
              folder.resolve(name),
              0,
              "was not written by electsim, or has been changed since, so it will not be"
                  + " replaced; move it, or choose another folder with --out");
        }
      }
      Files.createDirectories(folder);
      removeAbandoned(folder);
      String prefix = STAGING + ProcessHandle.current().pid() + "-";
      return new ResultFolder(folder, names, archive, Files.createTempDirectory(folder, prefix));
    } catch (IOException e) {
      throw BadInput.of(folder, e);
    }
  }

  /** Clears what a killed process left half-written. */
  private static void removeAbandoned(Path folder) throws IOException {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, STAGING + "*")) {
      for (Path each : all) {
        String pid = each.getFileName().toString().replaceFirst(".*-(\\d{1,9})-\\d+$", "$1");
        if (pid.matches("\\d+") && ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
          deleteTree(each);
        }
      }
    }
  }

  /** Where the files will be. */
  public Path path() {
    return folder;
  }

  /** Where to write, or read back, the file that is to become {@code name}: "charts/tail.png". */
  public Path stage(String name) {
    Path file = staging.resolve(name).normalize();
    if (!file.startsWith(staging.normalize()) || !isClaimed(name)) {
      throw new IllegalArgumentException(name + " is not among " + claimed);
    }
    try {
      Files.createDirectories(file.getParent());
      return file;
    } catch (IOException e) {
      throw BadInput.of(folder, e);
    }
  }

  /** Stages a whole file of text. */
  public void write(String name, String text) {
    write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public void write(String name, byte[] bytes) {
    try {
      Files.write(stage(name), bytes);
    } catch (IOException e) {
      throw BadInput.of(folder.resolve(name), e);
    }
  }

  private boolean isClaimed(String name) {
    return claimed.stream().anyMatch(each -> name.equals(each) || name.startsWith(each + "/"));
  }

  /**
   * Moves the staged files in, and deletes the stale ones. Ctrl-C waits for this to finish.
   *
   * @return a line for each file that was archived, or was not written because somebody else's has
   *     its name
   */
  public synchronized List<String> commit() {
    if (discarded) {
      throw BadInput.at(folder, 0, "interrupted; the earlier results are kept");
    }
    try {
      return Manifest.update(folder, this::moveIn);
    } catch (IOException e) {
      throw BadInput.of(folder, e);
    }
  }

  private List<String> moveIn(Manifest manifest) throws IOException {
    List<String> staged = staged();
    List<String> remarks = new ArrayList<>();
    if (archive != null) {
      remarks.addAll(archiveEarlier(manifest, staged, archive));
    }
    List<String> fresh = new ArrayList<>();
    for (String name : staged) {
      if (manifest.isForeign(name)) {
        remarks.add(folder.resolve(name) + " is not electsim's, so it was left as it is");
      } else {
        fresh.add(name);
      }
    }
    manifest.announce(fresh, staging);
    for (String name : manifest.names()) {
      if (archive == null && isClaimed(name) && !fresh.contains(name)) {
        if (!manifest.isForeign(name)) {
          Files.deleteIfExists(folder.resolve(name));
        }
        manifest.forget(name);
      }
    }
    // The summary goes last, so a folder that has the new one is whole.
    fresh.sort(Comparator.comparing(Summary.FILE::equals));
    for (String name : fresh) {
      Files.createDirectories(folder.resolve(name).toAbsolutePath().getParent());
      Files.move(staging.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
    return remarks;
  }

  /** Moves the files that new ones would replace, and the stale ones that nobody is working on. */
  private List<String> archiveEarlier(Manifest manifest, List<String> staged, String archive)
      throws IOException {
    List<String> remarks = new ArrayList<>();
    for (String name : manifest.names()) {
      Path file = folder.resolve(name);
      if (!isClaimed(name) || !Files.isRegularFile(file)) {
        continue;
      }
      boolean moves =
          staged.contains(name)
              ? Files.mismatch(file, staging.resolve(name)) >= 0
              : !name.startsWith(archive + "/") && !manifest.isForeign(name);
      if (moves) {
        remarks.add("The earlier " + file + " is now " + moveInto(folder.resolve(archive), file));
        manifest.forget(name);
      }
    }
    return remarks;
  }

  private static Path moveInto(Path archive, Path file) throws IOException {
    Files.createDirectories(archive);
    for (int number = 1; ; number++) {
      Path kept = archive.resolve("earlier-" + number + "-" + file.getFileName());
      if (!Files.exists(kept, LinkOption.NOFOLLOW_LINKS)) {
        return Files.move(file, kept);
      }
    }
  }

  private List<String> staged() throws IOException {
    try (Stream<Path> files = Files.walk(staging)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> staging.relativize(file).toString().replace(File.separatorChar, '/'))
          .sorted()
          .toList();
    }
  }

  /** Drops whatever was staged and not committed. */
  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and has nothing left to do.
    }
  }

  private synchronized void discard() {
    discarded = true;
    try {
      deleteTree(staging);
    } catch (IOException e) {
      // The next command that opens the folder clears what is left.
    }
  }

  private static void deleteTree(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
