package electsim.importer.wrapping;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some files hold: documents of settings, and processes to be started. */
public final class Unwrapped {
  /** No configuration comes near this, while metrics and a day of ping do. */
  private static final int MAX_CHARS = 1 << 20;

  private static final int MAX_PROCESSES = 300;
  private static final List<String> HELM_KEYS =
      List.of("replicaCount", "replicas", "imageTag", "image");

  private final Warnings warnings;
  private final List<Config> documents = new ArrayList<>();
  private final List<Launch> launches = new ArrayList<>();
  private final List<Launch> environmentFiles = new ArrayList<>();
  private final List<Unit> units = new ArrayList<>();
  private final Kubernetes kubernetes = new Kubernetes();

  /**
   * Reads the files together, since one may give another its variables.
   *
   * @throws Unreadable if one is a template, or not valid
   */
  public Unwrapped(List<GivenFile> files, Warnings warnings) {
    this.warnings = warnings;
    files.forEach(this::add);
    launches.addAll(kubernetes.launches());
    units.forEach(unit -> launches.addAll(unit.launches(environmentFiles)));
    if (units.stream().noneMatch(Unit::readsEnvironmentFiles)) {
      launches.addAll(environmentFiles);
    }
  }

  /** The settings of a file that a process reads. */
  public static List<Config> settings(GivenFile file, Warnings warnings) {
    List<Config> documents = new Unwrapped(List.of(file), warnings).documents;
    if (documents.isEmpty()) {
      throw new Unreadable(
          file, "is read by a server, but seems to be " + Wrapping.of(file).words());
    }
    return documents;
  }

  /** What a file seems to be, in words. */
  public String describe(GivenFile file) {
    List<Launch> own = launches.stream().filter(each -> each.file().equals(file)).toList();
    if (own.stream().anyMatch(each -> each.image().isPresent())) {
      return "a description of containers";
    }
    return (own.stream().anyMatch(Launch::isScript) ? Wrapping.SCRIPT : Wrapping.of(file)).words();
  }

  /** The files that describe no server of their own, but go with those that start one. */
  public List<GivenFile> ancillary() {
    Stream<GivenFile> variables =
        environmentFiles.stream().filter(each -> !launches.contains(each)).map(Launch::file);
    return launches.isEmpty()
        ? List.of()
        : Stream.concat(variables, kubernetes.ancillary()).toList();
  }

  public List<Config> documents() {
    return documents;
  }

  public List<Launch> launches() {
    return launches;
  }

  /** The entries of ConfigMaps, which may be files of any kind or single values. */
  public List<GivenFile> held() {
    return kubernetes.files();
  }

  private void add(GivenFile file) {
    requireSmall(file);
    Wrapping wrapping = Wrapping.of(file);
    switch (wrapping) {
      case TEMPLATE -> throw Unreadable.template(file);
      case UNIT -> units.add(new Unit(file));
      case SHELL -> addCommands(Shell.read(file));
      case PROPERTIES -> documents.add(properties(file, warnings));
      case YAML -> addTrees(file, wrapping, Yaml.documents(file, warnings));
      case JSON -> addTrees(file, wrapping, Trees.json(file));
      case HCL -> documents.add(flat(file, wrapping, Hcl.tree(file)));
      case SCRIPT, TABLE, UNKNOWN -> {}
    }
  }

  private void addCommands(List<Launch> commands) {
    commands.forEach(each -> (each.isOnlyVariables ? environmentFiles : launches).add(each));
  }

  private void addTrees(GivenFile file, Wrapping wrapping, List<JsonNode> trees) {
    for (JsonNode tree : trees.isEmpty() ? List.<JsonNode>of(Json.object()) : trees) {
      if (kubernetes.add(file, tree)) {
        continue;
      }
      if (HELM_KEYS.stream().anyMatch(tree::has)) {
        throw new Unreadable(
            file,
            "seems to hold the values of a Helm chart, which a template turns into a configuration;"
                + " give the output of helm template");
      }
      if (!tree.has("kind") && Compose.describes(tree)) {
        launches.addAll(new Compose(file, tree).launches());
      } else {
        documents.add(flat(file, wrapping, tree));
      }
    }
  }

  private Config flat(GivenFile file, Wrapping wrapping, JsonNode tree) {
    Config config = new Config(file, wrapping, warnings);
    if (tree.isContainerNode()) {
      Trees.flatten("", tree, config);
    }
    return config;
  }

  public static Config properties(GivenFile file, Warnings warnings) {
    Config config = new Config(file, Wrapping.PROPERTIES, warnings);
    // Listens to the parser, because the table itself keeps neither order nor repeats.
    Properties listener =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            config.put(key.toString(), value.toString());
            return null;
          }
        };
    try {
      listener.load(new StringReader(file.text()));
    } catch (IOException | IllegalArgumentException e) {
      throw file.bad("has a \\u that is not a Unicode escape; write a path's backslashes as /");
    }
    return config;
  }

  public static void requireSmall(GivenFile file) {
    if (file.text().length() > MAX_CHARS) {
      throw file.bad("is over the limit of 1 MB for a configuration or a table");
    }
  }

  static void requireFewProcesses(GivenFile file, int count) {
    if (count > MAX_PROCESSES) {
      throw file.bad("starts more than the limit of " + MAX_PROCESSES + " processes");
    }
  }

  /** The number of copies that a text asks for, and at least one. */
  static int replicas(Launch launch, String count) {
    String text = Placeholders.byDefault(count);
    if (!text.matches("\\d{0,9}")) {
      throw launch.bad("its number of replicas is not a number; fill that in");
    }
    int replicas = text.isEmpty() ? 1 : Math.max(1, Integer.parseInt(text));
    requireFewProcesses(launch.file(), replicas);
    return replicas;
  }
}
