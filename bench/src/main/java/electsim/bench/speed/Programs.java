package electsim.bench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the programs that are timed, each in a process of its own. */
record Programs(Path root, Path baseline) {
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
    List<String> command = new ArrayList<>();
    command.addAll(List.of(root.resolve("electsim").toString(), "run", scenario.toString()));
    command.add("--json");
    command.addAll(flags);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().merge("JAVA_OPTS", javaOptions, (own, more) -> own + " " + more);
    return run(builder);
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
