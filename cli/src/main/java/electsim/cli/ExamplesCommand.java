package electsim.cli;

import electsim.scenarios.Shipped;
import electsim.scenarios.Shipped.Listed;
import electsim.scenarios.input.Json;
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

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    List<Listed> all = Shipped.listed();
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
