package electsim.scenarios.results;

import electsim.scenarios.input.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The versions of electsim and of its files. */
public final class Version {
  /** The {@code format} of the scenarios and results that this release writes. */
  public static final int FORMAT = 1;

  private Version() {}

  /** That of electsim, as the build wrote it. */
  public static String get() {
    try (InputStream in = Version.class.getResourceAsStream("version.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Refuses a later release's file. Call it first, or that release's keys pass for mistakes. */
  public static void refuseNewer(Object file, long format) {
    if (format > FORMAT) {
      throw BadInput.at(
          file,
          0,
          "has format %s, and electsim %s reads only up to format %s; install a newer electsim"
              .formatted(format, get(), FORMAT));
    }
  }
}
