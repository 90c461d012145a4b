package electsim.reports.trace;

import java.io.PrintWriter;
import java.util.function.Consumer;

/** Prints lines in blocks, and notices when nobody is reading, as after {@code | head}. */
final class Printer implements Consumer<String>, AutoCloseable {
  private static final int BLOCK_CHARACTERS = 16_384;

  private final PrintWriter out;
  private final StringBuilder block = new StringBuilder();
  private boolean read = true;

  Printer(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void accept(String line) {
    block.append(line).append('\n');
    if (block.length() >= BLOCK_CHARACTERS) {
      flush();
    }
  }

  boolean isRead() {
    return read;
  }

  /** Prints what is left, and leaves the writer open. */
  @Override
  public void close() {
    flush();
  }

  private void flush() {
    out.append(block);
    block.setLength(0);
    read = !out.checkError();
  }
}
