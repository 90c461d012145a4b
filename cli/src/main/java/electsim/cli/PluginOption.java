package electsim.cli;

import electsim.scenarios.Catalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that adds third parties' algorithms. */
final class PluginOption {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Adds the algorithms of a jar. May be repeated.")
  List<Path> jars = new ArrayList<>();

  Catalog catalog() {
    Catalog catalog = Catalog.installed();
    for (Path jar : jars) {
      catalog = catalog.withPlugin(jar);
    }
    return catalog;
  }
}
