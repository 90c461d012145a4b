package electsim.bench.real;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of a server process, and its log. */
final class Server {
  private static final int LAST_LINES = 30;

  private final int id;
  private final Processes processes;
  private final Process process;
  private final Path logFile;
  private final Pattern logFormat;
  private final List<LogLine> lines = new ArrayList<>();
  private long bytesRead;

  /** Starts the process. {@code logFormat} has the groups {@code time} and {@code message}. */
  Server(int id, Processes processes, List<String> command, Path logFile, Pattern logFormat)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(logFile.toFile()));
    // The user's ETCD_* variables would change the set-up, or open a port beyond loopback.
    builder.environment().keySet().removeIf(name -> name.startsWith("ETCD_"));
    this.id = id;
    this.bytesRead = logFile.toFile().length();
    this.processes = processes;
    this.process = processes.start(builder);
    this.logFile = logFile;
    this.logFormat = logFormat;
  }

  int id() {
    return id;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Sends SIGKILL, waits for the end, and returns the time just before the signal. */
  Instant kill() {
    Instant before = Instant.now();
    process.destroyForcibly().onExit().join();
    return before;
  }

  /** Sends SIGSTOP and returns the time just before the signal. */
  Instant freeze() throws IOException, InterruptedException {
    return signal("STOP");
  }

  void thaw() throws IOException, InterruptedException {
    signal("CONT");
  }

  private Instant signal(String name) throws IOException, InterruptedException {
    // Java itself can send only signals that end a process.
    return processes.run(List.of("sh", "-c", "read _ && kill -" + name + " " + process.pid()), "");
  }

  /** Every complete line logged so far. */
  List<LogLine> log() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(logFile.toFile(), "r")) {
      byte[] fresh = new byte[Math.toIntExact(file.length() - bytesRead)];
      file.seek(bytesRead);
      file.readFully(fresh);
      String text = new String(fresh, ISO_8859_1);
      int complete = text.lastIndexOf('\n') + 1;
      bytesRead += complete;
      for (String line : text.substring(0, complete).lines().toList()) {
        Matcher parts = logFormat.matcher(line);
        if (parts.lookingAt()) {
          lines.add(new LogLine(id, Instant.parse(parts.group("time")), parts.group("message")));
        }
      }
    }
    return lines;
  }

  /** The end of the log without its stack traces, to explain a run that cannot go on. */
  String lastWords() throws IOException {
    List<String> log =
        Files.readAllLines(logFile, ISO_8859_1).stream().filter(l -> !l.startsWith("\t")).toList();
    List<String> tail = log.subList(Math.max(0, log.size() - LAST_LINES), log.size());
    return "\n--- server " + id + "\n" + String.join("\n", tail);
  }
}
