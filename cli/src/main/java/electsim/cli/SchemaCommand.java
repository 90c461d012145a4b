package electsim.cli;

import electsim.scenarios.input.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Prints the JSON Schema of a scenario.")
final class SchemaCommand implements Runnable {
  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin PluginOption plugins = new PluginOption();

  @Option(names = "--json", description = "Changes nothing: the schema is JSON already.")
  boolean json;

  @Override
  public void run() {
    spec.commandLine().getOut().print(Json.pretty(plugins.catalog().schema()));
  }
}
