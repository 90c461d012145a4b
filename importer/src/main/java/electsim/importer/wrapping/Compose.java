package electsim.importer.wrapping;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the services of a Compose file. */
final class Compose {
  private final GivenFile file;
  private final JsonNode root;

  /** Those of the {@code .env} beside the file, which Compose fills into it. */
  private final Map<String, String> outer = new LinkedHashMap<>();

  private final Variables variables;

  Compose(GivenFile file, JsonNode root) {
    this.file = file;
    this.root = root;
    this.variables = new Variables(file, outer);
    variablesBeside(file, ".env").ifPresent(outer::putAll);
  }

  static boolean describes(JsonNode root) {
    return !services(root).isEmpty();
  }

  /** The first version of the format has its services at the top. */
  private static List<Map.Entry<String, JsonNode>> services(JsonNode root) {
    return (root.has("services") ? root.path("services") : root)
        .properties().stream()
            .filter(
                each ->
                    Stream.of("image", "build", "extends").anyMatch(each.getValue()::hasNonNull))
            .filter(each -> !each.getValue().path("image").isObject())
            .toList();
  }

  List<Launch> launches() {
    List<Launch> launches = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : services(root)) {
      JsonNode service = entry.getValue();
      Launch base = container(entry.getKey(), service);
      List<String> command = new ArrayList<>(words(service.path("entrypoint")));
      command.addAll(words(service.path("command")));
      JsonNode count =
          service.has("scale") ? service.path("scale") : service.at("/deploy/replicas");
      int replicas = Unwrapped.replicas(base, text(count));
      for (int i = 1; i <= replicas; i++) {
        Launch launch = base.copy();
        if (replicas > 1) {
          launch.hosts.clear();
          launch.hosts.add(entry.getKey() + "-" + i);
        }
        launches.addAll(Shell.start(launch, command));
      }
      Unwrapped.requireFewProcesses(file, launches.size());
    }
    return launches;
  }

  private Launch container(String name, JsonNode service) {
    Launch launch = new Launch(file, file.name() + " (service " + name + ")");
    if (service.has("extends")) {
      launch.missingVariables.add(
          "the service that it extends (docker compose config fills that in)");
    }
    launch.image = Image.parse(text(service.path("image")));
    Stream.of(name, text(service.path("hostname")), text(service.path("container_name")))
        .filter(Config::isFilled)
        .forEach(launch.hosts::add);
    service.findValues("ipv4_address").forEach(address -> launch.hosts.add(text(address)));
    for (JsonNode each : Trees.items(service.path("env_file"))) {
      addVariables(launch, text(each.isObject() ? each.path("path") : each));
    }
    JsonNode environment = service.path("environment");
    environment
        .properties()
        .forEach(each -> launch.variables.put(each.getKey(), text(each.getValue())));
    Trees.items(environment).forEach(each -> assign(launch, text(each), outer));
    for (JsonNode volume : service.path("volumes")) {
      mount(
          launch,
          volume.isObject()
              ? text(volume.path("source")) + ":" + text(volume.path("target"))
              : text(volume));
    }
    service.path("configs").forEach(config -> launch.mounts.add(mounted(config)));
    return launch;
  }

  private Mount mounted(JsonNode config) {
    String name = text(config.path("source"));
    String target = text(config.path("target"));
    JsonNode definition = root.path("configs").path(name);
    if (definition.has("content")) {
      return Mount.of(target, Map.of("", file.holding(name, text(definition.path("content")))));
    }
    return definition.has("file")
        ? Mount.beside(file, text(definition.path("file")), target)
        : Mount.unknown(target);
  }

  private String text(JsonNode value) {
    return variables.inCompose(Trees.text(value));
  }

  private List<String> words(JsonNode command) {
    return command.isArray()
        ? command.valueStream().map(this::text).toList()
        : Words.of(text(command));
  }

  /** Takes {@code NAME=value}, or a {@code NAME} that is handed on from outside. */
  static void assign(Launch launch, String assignment, Map<String, String> outer) {
    String[] parts = assignment.split("=", 2);
    String name = parts[0].strip();
    launch.variables.put(name, parts.length == 2 ? parts[1] : outer.getOrDefault(name, "$" + name));
  }

  static void addVariables(Launch launch, String path) {
    variablesBeside(launch.file(), path)
        .ifPresentOrElse(launch.variables::putAll, () -> launch.missingVariables.add(path));
  }

  /** Takes {@code SOURCE:TARGET}. A volume with a name holds only what the container put there. */
  static void mount(Launch launch, String volume) {
    String[] parts =
        Placeholders.byDefault(volume).replaceFirst("^\\$\\{?PWD}?", ".").split(":", -1);
    if (parts.length > 1 && !parts[0].matches("(\\w[\\w.-]*+)?")) {
      launch.mounts.add(Mount.beside(launch.file(), parts[0], parts[1]));
    }
  }

  private static Optional<Map<String, String>> variablesBeside(GivenFile file, String path) {
    return path.startsWith("/") ? Optional.empty() : file.sibling(path).map(Shell::variablesOf);
  }
}
