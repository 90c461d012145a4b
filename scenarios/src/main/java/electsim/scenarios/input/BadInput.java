package electsim.scenarios.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A fault in what the user gave. Its message says where, what, and how to fix it. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long line;
  private final String path;

  public BadInput(String message) {
    this(message, 0, "");
  }

  private BadInput(String message, long line, String path) {
    super(message);
    this.line = line;
    this.path = path;
  }

  /** The line at fault; 0 if none is. */
  public long line() {
    return line;
  }

  /** The keys that lead to the value at fault, joined by dots; empty if none is. */
  public String path() {
    return path;
  }

  /** The same fault, with more said after it. */
  public BadInput followedBy(String words) {
    return new BadInput(getMessage() + words, line, path);
  }

  /** A problem at a line of a file. Line 0 stands for the whole file. */
  public static BadInput at(Object file, long line, String problem) {
    return at(file, line, "", problem);
  }

  static BadInput at(Object file, long line, String path, String problem) {
    return new BadInput(file + (line > 0 ? ", line " + line : "") + ": " + problem, line, path);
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
