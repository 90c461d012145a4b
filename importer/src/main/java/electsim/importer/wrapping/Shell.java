package electsim.importer.wrapping;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads variables and plain commands: an environment file, a command line, or what {@code sh -c} is
 * given. Anything more is a script, which is marked as one and not interpreted.
 */
final class Shell {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_][\\w.]*+)=(.*)");
  private static final Pattern SPACED =
      Pattern.compile("(?m)^\\h*+((?:export\\h++)?\\w++)\\h++=\\h*+");
  private static final Pattern REDIRECTION = Pattern.compile("(?s)([\\d&]?>|<<).*");
  private static final Pattern GRAMMAR =
      Pattern.compile(
          "if|for|while|until|case|function|source|eval|\\.|\\[\\[?|[{(].?|\\w+\\(\\).*");

  /** Commands that change no setting, and headings such as [Member]. */
  private static final Pattern CHORE =
      Pattern.compile("\\[\\w+]|set|cd|cat|echo|mkdir|chown|chmod|sleep|ulimit|umask");

  /** Programs that only run the rest of the command. */
  private static final Pattern WRAPPER =
      Pattern.compile("exec|sudo|nohup|dumb-init|tini|--|docker-entrypoint\\.sh");

  private static final Pattern IMAGES_OWN =
      Pattern.compile(
          "/etc/(confluent|kafka)/docker/run|/opt/bitnami/scripts/\\w+/(entrypoint|run)\\.sh");
  private static final int MAX_NESTING = 4;

  private final Launch base;
  private final int nesting;
  private final Map<String, String> known;
  private final Variables variables;

  /** The variables that were assigned and not exported. */
  private final Set<String> local = new HashSet<>();

  private final List<Command> commands = new ArrayList<>();

  private record Command(Map<String, String> environment, List<String> words) {}

  private Shell(Launch base, int nesting) {
    this.base = base;
    this.nesting = nesting;
    this.known = new LinkedHashMap<>(base.variables);
    this.variables = new Variables(base.file(), known);
  }

  /** One process for each command, or one without a command if there are only variables. */
  static List<Launch> read(GivenFile file) {
    List<Launch> launches = new Shell(new Launch(file, file.name()), 0).read(file.text());
    for (int i = 0; launches.size() > 1 && i < launches.size(); i++) {
      launches.get(i).source += " (command " + (i + 1) + ")";
    }
    return launches;
  }

  /** The variables of a file that is known to hold nothing else. */
  static Map<String, String> variablesOf(GivenFile file) {
    Shell shell = new Shell(new Launch(file, file.name()), 0);
    statements(file.text()).forEach(shell::add);
    return shell.known;
  }

  private static List<List<String>> statements(String text) {
    return Words.statements(SPACED.matcher(text).replaceAll("$1="));
  }

  /** Runs a command whose words are already split and expanded. */
  static List<Launch> start(Launch launch, List<String> words) {
    return start(launch, words, 0);
  }

  private static List<Launch> start(Launch launch, List<String> words, int nesting) {
    List<String> rest = withoutWrappers(words);
    String program = rest.isEmpty() ? "" : rest.get(0);
    if (program.matches("(ba|a|da)?sh") && rest.size() > 1) {
      List<String> operands = rest.stream().skip(1).dropWhile(w -> w.startsWith("-")).toList();
      if (rest.stream().noneMatch(word -> word.matches("-[a-z]*c[a-z]*")) || operands.isEmpty()) {
        return start(launch, operands, nesting);
      }
      return new Shell(launch, nesting + 1).read(operands.get(0));
    }
    if (program.matches("docker|podman") && rest.contains("run")) {
      List<String> options = rest.subList(rest.indexOf("run") + 1, rest.size());
      Launch container = new Launch(launch.file(), launch.source());
      return start(container, DockerRun.configure(container, options, launch.variables), nesting);
    }
    launch.command = rest;
    return List.of(launch);
  }

  private static List<String> withoutWrappers(List<String> words) {
    List<String> rest =
        new ArrayList<>(
            words.stream()
                .dropWhile(
                    word ->
                        WRAPPER.matcher(GivenFile.baseName(word)).matches()
                            || IMAGES_OWN.matcher(word).matches())
                .toList());
    if (!rest.isEmpty() && !rest.get(0).startsWith("-")) {
      rest.set(0, GivenFile.baseName(rest.get(0)));
    }
    return List.copyOf(rest);
  }

  private List<Launch> read(String text) {
    boolean plain = nesting < MAX_NESTING && statements(text).stream().allMatch(this::add);
    if (!plain || commands.stream().map(Shell::program).distinct().count() > 1) {
      base.isScript = true;
      return List.of(base);
    }
    if (commands.isEmpty()) {
      base.variables.putAll(known);
      base.command = flagsInVariables();
      base.isOnlyVariables = true;
      return List.of(base);
    }
    List<Launch> launches = new ArrayList<>();
    for (Command command : commands) {
      Launch launch = base.copy();
      launch.variables.putAll(command.environment());
      launches.addAll(start(launch, command.words(), nesting));
    }
    return launches;
  }

  private static String program(Command command) {
    return withoutWrappers(command.words()).stream().findFirst().orElse("");
  }

  /** Such as those of DAEMON_ARGS, which a unit hands to the server. */
  private List<String> flagsInVariables() {
    return known.values().stream()
        .filter(value -> value.matches("(?s)-(-|[a-z]).*"))
        .flatMap(value -> Words.of(value).stream())
        .toList();
  }

  /** Takes one statement; false if it takes a shell to understand it. */
  private boolean add(List<String> statement) {
    boolean exported = statement.get(0).matches("export|env");
    List<String> words = statement.subList(exported ? 1 : 0, statement.size());
    int start = commandStart(words);
    Map<String, String> assigned = assignments(words.subList(0, start));
    List<String> command = words.subList(start, words.size());
    if (command.isEmpty() || statement.get(0).equals("export")) {
      known.putAll(assigned);
      if (exported) {
        local.removeAll(assigned.keySet());
        local.removeAll(Set.copyOf(command));
      } else {
        assigned.keySet().stream().filter(n -> !base.variables.containsKey(n)).forEach(local::add);
      }
      return true;
    }
    List<String> typed = command.subList(command.get(0).equals("$") ? 1 : 0, command.size());
    List<String> own = typed.stream().takeWhile(w -> !REDIRECTION.matcher(w).matches()).toList();
    if (own.isEmpty() || GRAMMAR.matcher(own.get(0)).matches()) {
      return false;
    }
    if (CHORE.matcher(own.get(0)).matches()) {
      return own.size() == typed.size();
    }
    addCommand(assigned, own.stream().flatMap(word -> expanded(word).stream()).toList());
    return true;
  }

  private void addCommand(Map<String, String> assigned, List<String> words) {
    // Flags are often pasted one to a line, without the backslashes.
    if (!commands.isEmpty() && !words.isEmpty() && words.get(0).startsWith("-")) {
      commands.get(commands.size() - 1).words().addAll(words);
      return;
    }
    Unwrapped.requireFewProcesses(base.file(), commands.size() + 1);
    Map<String, String> environment = new LinkedHashMap<>(known);
    environment.keySet().removeIf(name -> local.contains(name) && variables.wasUsed(name));
    environment.putAll(assigned);
    commands.add(new Command(environment, new ArrayList<>(words)));
  }

  /**
   * Where the assignments end. In an environment file a value runs to the end of its line, spaces
   * and all, so only a word that flags follow starts a command.
   */
  private static int commandStart(List<String> words) {
    if (words.isEmpty() || !ASSIGNMENT.matcher(words.get(0)).matches()) {
      return 0;
    }
    int next = 1;
    while (next < words.size() && words.get(next).matches("(?s)[A-Z_][A-Z0-9_]*+=.*")) {
      next++;
    }
    boolean isCommand =
        next + 1 < words.size()
            && words.get(next).matches("[\\w./][\\w./-]*+")
            && !words.get(next - 1).matches("(?s)\\w++=-.*")
            && words.stream().skip(next).anyMatch(word -> word.startsWith("-"));
    return isCommand ? next : words.size();
  }

  private Map<String, String> assignments(List<String> words) {
    Map<String, StringBuilder> values = new LinkedHashMap<>();
    StringBuilder value = new StringBuilder();
    for (String word : words) {
      Matcher assignment = ASSIGNMENT.matcher(word);
      if (assignment.matches() && (values.isEmpty() || assignment.group(1).matches("[A-Z0-9_]+"))) {
        value = new StringBuilder(Words.unquoted(assignment.group(2), variables::inShell));
        values.put(assignment.group(1), value);
      } else {
        value.append(' ').append(Words.unquoted(word, variables::inShell));
      }
    }
    Map<String, String> assigned = new LinkedHashMap<>();
    values.forEach((name, text) -> assigned.put(name, text.toString().strip()));
    return assigned;
  }

  /** A variable that is a whole word, and not quoted, may hold several. */
  private List<String> expanded(String word) {
    String text = Words.unquoted(word, variables::inShell);
    return word.matches("\\$\\{?\\w++}?") ? Words.of(text) : List.of(text);
  }
}
