package electsim.importer.wrapping;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a systemd unit, or a drop-in that adds to one. */
final class Unit {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^\\h*+(Environment|EnvironmentFile|ExecStart)\\h*+=\\h*+(.*)");

  private final Launch base;
  private final List<String> environmentFiles = new ArrayList<>();
  private String command = "";

  Unit(GivenFile file) {
    base = new Launch(file, file.name());
    String text =
        file.text().replaceAll("(?m)^\\h*+[#;].*\\n?", "").replaceAll("\\\\\\h*+\\n", " ");
    for (MatchResult directive : DIRECTIVE.matcher(text).results().toList()) {
      String value = directive.group(2).strip();
      switch (directive.group(1)) {
        case "Environment" -> Words.of(value).forEach(w -> Compose.assign(base, w, Map.of()));
        case "EnvironmentFile" -> environmentFiles.add(GivenFile.baseName(value));
        default -> command = value.replaceFirst("^[-+!:]++", "");
      }
    }
  }

  boolean readsEnvironmentFiles() {
    return !environmentFiles.isEmpty();
  }

  /**
   * The process under the environment files that were given: all at once if the unit names them
   * all, and otherwise each by itself, as the renamed copy of one member.
   */
  List<Launch> launches(List<Launch> given) {
    if (!readsEnvironmentFiles()) {
      return start(base);
    }
    if (given.isEmpty()) {
      base.missingVariables.addAll(environmentFiles);
      return start(base);
    }
    Set<String> names = new HashSet<>();
    given.forEach(each -> names.add(GivenFile.baseName(each.file().name())));
    if (names.size() == given.size() && environmentFiles.containsAll(names)) {
      return under(given);
    }
    return given.stream().flatMap(each -> under(List.of(each)).stream()).toList();
  }

  private List<Launch> under(List<Launch> files) {
    Launch launch = base.copy();
    files.forEach(file -> launch.variables.putAll(file.variables));
    launch.source =
        files.stream().map(Launch::source).collect(joining(", ", "", " with " + base.source));
    return start(launch);
  }

  private List<Launch> start(Launch launch) {
    Variables variables = new Variables(launch.file(), launch.variables);
    List<String> words = new ArrayList<>();
    for (String word : Words.of(command)) {
      String text = variables.inShell(word);
      words.addAll(word.matches("\\$\\w++") ? Words.of(text) : List.of(text));
    }
    return Shell.start(launch, words);
  }
}
