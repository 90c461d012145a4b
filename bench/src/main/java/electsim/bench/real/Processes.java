package electsim.bench.real;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Starts a measurement's processes, and ends those and no others. */
final class Processes {
  /** Ample for a small program to start and wait for its input. */
  static final Duration LEAD_IN = Duration.ofMillis(100);

  private final List<Process> started = new ArrayList<>();
  private boolean ended;

  synchronized Process start(ProcessBuilder builder) throws IOException {
    if (ended) {
      throw new IOException("interrupted");
    }
    started.removeIf(process -> !process.isAlive());
    Process process = builder.start();
    started.add(process);
    return process;
  }

  /**
   * Runs a command to its end, and returns the time just before it got its input. That comes after
   * the {@link #LEAD_IN}, which keeps the command's start-up out of the figures.
   */
  Instant run(List<String> command, String input) throws IOException, InterruptedException {
    Process process = start(new ProcessBuilder(command).redirectErrorStream(true));
    Thread.sleep(LEAD_IN.toMillis());
    Instant before = Instant.now();
    if (process.isAlive()) {
      try (OutputStream stdin = process.getOutputStream()) {
        stdin.write((input + "\n").getBytes(UTF_8));
      }
    }
    String output = text(process.getInputStream());
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed: " + output);
    }
    return before;
  }

  static String text(InputStream output) throws IOException {
    return new String(output.readAllBytes(), UTF_8).strip();
  }

  synchronized void endAll() {
    ended = true;
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
