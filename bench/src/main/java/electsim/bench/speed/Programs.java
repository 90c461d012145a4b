package electsim.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.scenarios.format.ScenarioFormat;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Pattern;

/** Runs the programs that are timed, each in a process of its own. */
record Programs(Path root, Path baseline) {
  private static final String ENDLESS = "" + ScenarioFormat.MAX_TRIALS;
  private static final Pattern DONE = Pattern.compile("(\\d+)/" + ENDLESS);
  private static final long WARM_NANOS = 10 * Time.SECOND;
  private static final long TIMED_NANOS = 4 * Time.SECOND;

  /** So many trials were done by then. */
  private record Mark(long trials, long nanos) {}

  /** What a program printed, and how long it took from start to exit. */
  record Run(JsonNode output, double seconds) {
    double number(String field) {
      return output.required(field).asDouble();
    }

    /** A figure of electsim's first result, by a path such as "/messages/mean". */
    double result(String path) {
      return output.requiredAt("/results/0" + path).asDouble();
    }
  }

  Path scenario(String name) {
    return root.resolve("bench/speed").resolve(name);
  }

  /**
   * Runs the baseline for so many trials, each of so many virtual seconds, or 0 for an election.
   */
  Run baseline(long trials, int virtualSeconds) throws IOException, InterruptedException {
    return run(new ProcessBuilder(baseline.toString(), "" + trials, "" + virtualSeconds));
  }

  /** Runs {@code electsim run --json} through the launcher. */
  Run electsim(Path scenario, String javaOptions, List<String> flags)
      throws IOException, InterruptedException {
    return run(launcher(scenario, javaOptions, flags));
  }

  /**
   * The trials a second of a run without end, read off its progress bar once it has warmed up. The
   * difference of two runs would not do: compiling a large algorithm takes seconds, more or fewer.
   */
  double warmPace(Path scenario, List<String> flags) throws IOException, InterruptedException {
    List<String> endless = new ArrayList<>(flags);
    endless.addAll(List.of("--trials", ENDLESS));
    Process process = launcher(scenario, "-Delectsim.terminal=true", endless).start();
    try (Scanner bar = new Scanner(process.getErrorStream(), UTF_8)) {
      Mark warm = after(WARM_NANOS, new Mark(0, System.nanoTime()), bar);
      Mark last = after(TIMED_NANOS, warm, bar);
      return 1e9 * (last.trials - warm.trials) / (last.nanos - warm.nanos);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** The first step of the bar that comes at least so long after an earlier one. */
  private static Mark after(long nanos, Mark earlier, Scanner bar) throws IOException {
    long shown = earlier.trials;
    while (bar.findWithinHorizon(DONE, 0) != null) {
      Mark mark = new Mark(Long.parseLong(bar.match().group(1)), System.nanoTime());
      if (mark.trials > shown && mark.nanos - earlier.nanos >= nanos) {
        return mark;
      }
      shown = mark.trials;
    }
    throw new IOException("electsim ended before it had been timed");
  }

  private ProcessBuilder launcher(Path scenario, String javaOptions, List<String> flags) {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(root.resolve("electsim").toString(), "run", scenario.toString()));
    command.add("--json");
    command.addAll(flags);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().merge("JAVA_OPTS", javaOptions, (own, more) -> own + " " + more);
    return builder;
  }

  private static Run run(ProcessBuilder builder) throws IOException, InterruptedException {
    long startNanos = System.nanoTime();
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    byte[] output = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new IOException(builder.command() + " ended with status " + process.exitValue());
    }
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    return new Run(Json.MAPPER.readTree(output), seconds);
  }
}
