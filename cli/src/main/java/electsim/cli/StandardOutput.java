package electsim.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers why a write failed, which the {@code PrintWriter} over it would swallow. */
final class StandardOutput extends Writer {
  private final Writer out;
  private @Nullable IOException failure;

  StandardOutput(Writer out) {
    this.out = out;
  }

  /** What went wrong, unless the reader only stopped reading, as {@code head} does. */
  Optional<IOException> failure() {
    return Optional.ofNullable(failure).filter(cause -> !isBrokenPipe(cause));
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    try {
      out.write(text, offset, length);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      out.flush();
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    flush();
  }

  /** Java gives only the system's words, in the user's language, so a pipe is broken to compare. */
  private static boolean isBrokenPipe(IOException cause) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), cause.getMessage());
    }
  }
}
