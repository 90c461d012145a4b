package electsim.scenarios.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A fault in what the user gave. Its message says where, what, and how to fix it. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }

  /** A problem at a line of a file. Line 0 stands for the whole file. */
  public static BadInput at(Object file, long line, String problem) {
    return new BadInput(file + (line > 0 ? ", line " + line : "") + ": " + problem);
  }

  /** A file that cannot be read or written. */
  public static BadInput of(Object file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "no such file; check the path";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      reason = failure.getReason();
    }
    return at(file, 0, String.valueOf(reason));
  }
}
