package electsim.cli;

import electsim.importer.ImportOptions;
import electsim.importer.Importer;
import electsim.importer.Importer.Imported;
import electsim.scenarios.input.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Prints a scenario made from real configuration files.")
final class ImportCommand implements Runnable {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = {
        "The configuration of ZooKeeper, etcd, Kafka, Consul, Vault, Nomad, Elasticsearch or OpenSearch, of one member or of each: its own file, a unit, a Compose file or a manifest.",
        "Beside it, optionally: a list of members, a round-trip table, the output of ping or mtr, and etcd's /metrics page."
      })
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--site",
      paramLabel = "HOST=NAME",
      description = "Places a member, by its host, name or id. Repeat it for each.")
  List<String> sites = new ArrayList<>();

  @Option(
      names = "--members",
      paramLabel = "HOST",
      split = ",",
      description = "The voters, in place of those that the files list.")
  List<String> members = new ArrayList<>();

  @Option(
      names = "--release",
      paramLabel = "VERSION",
      description = "The version of the system, such as 3.4 or 6.8.")
  Optional<String> release = Optional.empty();

  @Option(
      names = "--system",
      paramLabel = "NAME",
      description = "The system to import, such as zookeeper, where the files describe several.")
  Optional<String> system = Optional.empty();

  @Option(
      names = "--json",
      description = "Leaves out the comments, for tools that need plain JSON.")
  boolean json;

  @Override
  public void run() {
    Imported imported = Importer.read(files, new ImportOptions(sites, members, release, system));
    imported
        .warnings()
        .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    spec.commandLine().getOut().print(json ? Json.pretty(imported.json()) : imported.scenario());
  }
}
