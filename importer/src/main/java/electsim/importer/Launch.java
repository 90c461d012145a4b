package electsim.importer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads how processes are started, from an environment file, a systemd unit, a command line, a pod
 * manifest or a Compose file. Variables and flags become the keys of the system's own file.
 */
final class Launch {
  /** The key under which a container's image is kept. */
  static final String IMAGE = "container image";

  private static final String QUOTED = "\"[^\"]*+\"|'[^'\\n]*+'";
  private static final Pattern QUOTE = Pattern.compile(QUOTED);
  private static final Pattern WORD =
      Pattern.compile("#.*|\\n|(?:\\{\\{[^}\\n]{0,200}}}|" + QUOTED + "|[^\\s\"'{]++|\\S){1,500}");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?:Environment=)?([A-Za-z][\\w.]*+)=(.*)", Pattern.DOTALL);
  private static final Pattern FLAG = Pattern.compile("--?(\\w[\\w-]++)(?:=(.*))?", Pattern.DOTALL);
  private static final Pattern VARIABLE = Pattern.compile("\\$[{(]?(\\w++)[})]?");
  private static final int MAX_EXPANDED_CHARS = 1 << 20;
  private static final int MAX_COMMANDS = 100;

  private final GivenFile file;
  private final Warnings warnings;
  private final Map<String, String> variables = new HashMap<>();
  private final List<Map.Entry<String, String>> environment = new ArrayList<>();

  /** The flags of each process. */
  private final List<List<Map.Entry<String, String>>> commands = new ArrayList<>();

  private int expandedChars;

  private Launch(GivenFile file, Warnings warnings) {
    this.file = file;
    this.warnings = warnings;
    commands.add(new ArrayList<>());
  }

  static List<Config> ofScript(GivenFile file, Warnings warnings) {
    Launch launch = new Launch(file, warnings);
    launch.addScript(file.withoutComments());
    return launch.configs(file.name());
  }

  /** One configuration for each container. */
  static List<Config> ofManifest(GivenFile file, Warnings warnings) {
    List<JsonNode> containers = new ArrayList<>();
    for (JsonNode document : Yaml.documents(file)) {
      document.findValues("containers").forEach(list -> list.forEach(containers::add));
      document.path("services").forEach(containers::add);
    }
    List<Config> configs = new ArrayList<>();
    for (int i = 0; i < containers.size(); i++) {
      Launch launch = new Launch(file, warnings);
      launch.addContainer(containers.get(i));
      configs.addAll(launch.configs(part(file.name(), "container", i, containers.size())));
    }
    return configs;
  }

  private static String part(String whole, String kind, int index, int count) {
    return count == 1 ? whole : whole + " (" + kind + " " + (index + 1) + ")";
  }

  private void addContainer(JsonNode container) {
    environment.add(Map.entry(IMAGE, container.path("image").asText()));
    for (JsonNode variable : container.path("env")) {
      String name = variable.path("name").asText();
      // One that comes from a secret or a config map stays a placeholder.
      assign(name, variable.path("value").asText("$(" + name + ")"));
    }
    JsonNode compose = container.path("environment");
    compose.properties().forEach(entry -> assign(entry.getKey(), entry.getValue().asText("")));
    if (compose.isArray()) {
      compose.forEach(assignment -> addAssignment(assignment.asText()));
    }
    StringBuilder script = new StringBuilder();
    for (String key : List.of("entrypoint", "command", "args")) {
      script.append(container.path(key).asText()).append(' ');
      container.path(key).forEach(word -> script.append(word.asText()).append(' '));
    }
    addScript(script.toString());
  }

  private void addScript(String script) {
    String tidy =
        script
            .replaceAll("\\\\\\h*+\\n", "")
            .replaceAll(",\\h++", ",")
            .replaceAll("(?m)^\\h*+((?:export\\h++)?\\w++)\\h*+=\\h*+", "$1=");
    List<String> line = new ArrayList<>();
    for (String word : WORD.matcher(tidy + "\n").results().map(MatchResult::group).toList()) {
      if (word.equals("\n")) {
        addLine(line);
        line.clear();
      } else if (!word.startsWith("#")) {
        line.add(unquoted(word));
      }
    }
  }

  private static String unquoted(String word) {
    return QUOTE
        .matcher(word)
        .replaceAll(q -> Matcher.quoteReplacement(q.group().substring(1, q.group().length() - 1)));
  }

  private void addLine(List<String> words) {
    List<Map.Entry<String, String>> flags = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      Matcher flag = FLAG.matcher(words.get(i));
      if (!flag.matches()) {
        addAssignment(words.get(i));
      } else if (flag.group(2) != null) {
        flags.add(Map.entry(flag.group(1), expanded(flag.group(2))));
      } else {
        boolean valueFollows = i + 1 < words.size() && !words.get(i + 1).startsWith("-");
        flags.add(Map.entry(flag.group(1), valueFollows ? expanded(words.get(i + 1)) : "true"));
      }
    }
    // Flags may come one to a line, so only a second list of members starts another process.
    if (listsMembers(flags) && listsMembers(commands.get(commands.size() - 1))) {
      commands.add(new ArrayList<>());
    }
    commands.get(commands.size() - 1).addAll(flags);
  }

  private static boolean listsMembers(List<Map.Entry<String, String>> flags) {
    return flags.stream().anyMatch(flag -> flag.getKey().equals("initial-cluster"));
  }

  private void addAssignment(String word) {
    Matcher assignment = ASSIGNMENT.matcher(word);
    if (assignment.matches()) {
      assign(assignment.group(1), assignment.group(2));
    }
  }

  private void assign(String name, String rawValue) {
    String value = expanded(rawValue).strip();
    variables.put(name, value);
    environment.add(Map.entry(keyOf(name), value));
    List<String> words = List.of(value.split("\\s++"));
    if (value.startsWith("--")) { // Such as DAEMON_ARGS.
      addLine(words);
    } else if (name.equals("ZOO_SERVERS") || name.equals("ZOO_CFG_EXTRA")) {
      words.stream().filter(word -> !word.startsWith("ZOO_")).forEach(this::addAssignment);
    }
  }

  /** Fills in the variables that the same file sets. Others stay, as placeholders. */
  private String expanded(String value) {
    return VARIABLE
        .matcher(value)
        .replaceAll(
            use -> {
              String known = variables.getOrDefault(use.group(1), use.group());
              expandedChars += known.length();
              if (expandedChars > MAX_EXPANDED_CHARS) {
                throw file.bad("its variables expand beyond the limit of 1 MB");
              }
              return Matcher.quoteReplacement(known);
            });
  }

  private static String keyOf(String variable) {
    if (variable.matches("ETCD_[A-Z0-9_]+")) {
      return variable.substring("ETCD_".length()).toLowerCase(Locale.ROOT).replace('_', '-');
    }
    return switch (variable) {
      case "ZOO_TICK_TIME" -> "tickTime";
      case "ZOO_INIT_LIMIT" -> "initLimit";
      case "ZOO_SYNC_LIMIT" -> "syncLimit";
      // Without its prefix, a variable in the wrong case is seen to be a misspelling.
      default -> variable.replaceFirst("(?i)^(etcd|zoo)_(?=.*(?-i:[a-z]))", "");
    };
  }

  private List<Config> configs(String source) {
    if (commands.size() > MAX_COMMANDS) {
      throw file.bad("starts more than the limit of " + MAX_COMMANDS + " members");
    }
    List<Config> configs = new ArrayList<>();
    for (int i = 0; i < commands.size(); i++) {
      Config config = new Config(file, part(source, "command", i, commands.size()), warnings);
      environment.forEach(variable -> config.put(variable.getKey(), variable.getValue()));
      commands.get(i).forEach(flag -> config.put(flag.getKey(), flag.getValue()));
      configs.add(config);
    }
    return configs;
  }
}
