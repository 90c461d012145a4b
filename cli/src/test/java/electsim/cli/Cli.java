package electsim.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What a command line did, run within the test's own process. */
record Cli(int status, String out, String err) {
  static Cli run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int status = Main.execute(out, new PrintWriter(err), words);
    return new Cli(status, out.toString(), err.toString());
  }

  JsonNode json() throws JsonProcessingException {
    return Json.MAPPER.readTree(out);
  }
}
