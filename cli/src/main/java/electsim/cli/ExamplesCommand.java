package electsim.cli;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.InputFiles;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.ValueParser;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "examples",
    description = "Lists the shipped scenarios, by names that any command takes as a SCENARIO.")
final class ExamplesCommand implements Runnable {
  @Spec CommandSpec spec = CommandSpec.create();

  @Option(names = "--json", description = "Prints the list as JSON, with the descriptions.")
  boolean json;

  record Listed(String scenario, String name, String description) {
    static Listed of(String file) {
      JsonNode json = ValueParser.parse(InputFiles.read(Shipped.path(file)), file).json();
      return new Listed(
          file.replaceFirst("\\.json$", ""),
          json.path("name").asText(),
          json.path("description").asText());
    }
  }

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    List<Listed> all = Shipped.scenarios("").stream().map(Listed::of).toList();
    if (json) {
      out.print(Json.pretty(all));
      return;
    }
    int width = 2 + all.stream().mapToInt(each -> each.scenario().length()).max().orElse(0);
    for (Listed each : all) {
      out.println(each.scenario() + " ".repeat(width - each.scenario().length()) + each.name());
    }
  }
}
