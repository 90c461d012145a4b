package electsim.scenarios.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads users' files, up to a limit. */
public final class InputFiles {
  public static final int MAX_BYTES = 10_000_000;

  private InputFiles() {}

  public static byte[] read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw BadInput.at(file, 0, "is above the limit of " + MAX_BYTES / 1_000_000 + " MB");
      }
      return bytes;
    } catch (IOException e) {
      throw BadInput.of(file, e);
    }
  }
}
