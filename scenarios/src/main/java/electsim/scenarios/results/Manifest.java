package electsim.scenarios.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/** Which files of a folder electsim wrote: a hidden list of their sizes, checksums and names. */
final class Manifest {
  /** A change to a folder. */
  interface Update<T> {
    T apply(Manifest manifest) throws IOException;
  }

  private static final String FILE = ".electsim-files";
  private static final String LOCK = ".electsim-lock";

  private final Path folder;

  /** By name, the newest last. A file has several until its replacement has been completed. */
  private final Map<String, List<String>> fingerprints = new TreeMap<>();

  private Manifest(Path folder) {
    this.folder = folder;
  }

  static Manifest read(Path folder) throws IOException {
    Manifest manifest = new Manifest(folder);
    if (Files.exists(folder.resolve(FILE))) {
      for (String line : Files.readAllLines(folder.resolve(FILE), UTF_8)) {
        String[] parts = line.split(" ", 2);
        if (parts.length == 2 && !("/" + parts[1] + "/").contains("/../")) {
          manifest.fingerprints.computeIfAbsent(parts[1], any -> new ArrayList<>()).add(parts[0]);
        }
      }
    }
    return manifest;
  }

  /** Makes a change while no other process does, and then stores the list. */
  static synchronized <T> T update(Path folder, Update<T> update) throws IOException {
    try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE)) {
      lock.lock();
      Manifest manifest = read(folder);
      T result = update.apply(manifest);
      manifest.store();
      return result;
    }
  }

  List<String> names() {
    return List.copyOf(fingerprints.keySet());
  }

  /** Whether something has the name that is not as electsim wrote it. */
  boolean isForeign(String name) throws IOException {
    Path file = folder.resolve(name);
    List<String> known = fingerprints.getOrDefault(name, List.of());
    return Files.exists(file, NOFOLLOW_LINKS)
        && (known.isEmpty()
            || !Files.isRegularFile(file, NOFOLLOW_LINKS)
            || !known.contains(fingerprint(file)));
  }

  /** Whether a file is still the one that an interrupted command was about to replace. */
  boolean isSuperseded(String name) throws IOException {
    List<String> known = fingerprints.getOrDefault(name, List.of());
    return known.size() > 1
        && Files.exists(folder.resolve(name))
        && !isForeign(name)
        && !known.get(known.size() - 1).equals(fingerprint(folder.resolve(name)));
  }

  boolean lists(String name) {
    return fingerprints.containsKey(name);
  }

  /** Notes, before the first of them moves, that staged files will take their names. */
  void announce(List<String> names, Path staging) throws IOException {
    Map<String, List<String>> afterwards = new TreeMap<>();
    for (String name : names) {
      String fingerprint = fingerprint(staging.resolve(name));
      fingerprints.computeIfAbsent(name, any -> new ArrayList<>()).add(fingerprint);
      afterwards.put(name, List.of(fingerprint));
    }
    store();
    fingerprints.putAll(afterwards);
  }

  void forget(String name) {
    fingerprints.remove(name);
  }

  private void store() throws IOException {
    StringBuilder text = new StringBuilder();
    fingerprints.forEach((name, all) -> all.forEach(each -> text.append(each + " " + name + "\n")));
    Path next = Files.writeString(folder.resolve(FILE + ".new"), text);
    Files.move(next, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
  }

  private static String fingerprint(Path file) throws IOException {
    CRC32C checksum = new CRC32C();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        checksum.update(buffer, 0, length);
      }
    }
    return Files.size(file) + ":" + Long.toHexString(checksum.getValue());
  }
}
