package electsim.reports.trace;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Algorithm;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each algorithm's trace of one small election, so that a change in behaviour is a text diff. */
class GoldenTraceTest {
  private static final Path FOLDER = Path.of("src/test/golden");

  static Stream<String> types() {
    return ServiceLoader.load(Algorithm.class).stream().map(found -> found.get().type());
  }

  @ParameterizedTest
  @MethodSource("types")
  void theElectionGoesAsItDid(String type) throws IOException {
    Scenario scenario = Scenario.load(FOLDER.resolve("election.json"));
    Case subject = scenario.with("algorithms", new String[] {type}).cases().get(0);
    StringWriter trace = new StringWriter();
    Trace.write(new TrialRef(subject, 1), Trace.Options.TEXT, new PrintWriter(trace));

    Path golden = FOLDER.resolve(type + ".txt");
    if (Boolean.getBoolean("golden")) {
      Files.writeString(golden, trace.toString());
    }
    assertThat(golden)
        .as("if the change is meant, run the tests with -Dgolden and review the diff")
        .hasContent(trace.toString());
  }
}
