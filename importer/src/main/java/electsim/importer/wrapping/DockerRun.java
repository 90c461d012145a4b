package electsim.importer.wrapping;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the options of {@code docker run}. */
final class DockerRun {
  private static final Pattern SWITCH =
      Pattern.compile("-[ditP]+|--(rm|detach|interactive|tty|privileged|init|read-only|replace)");

  private DockerRun() {}

  /** Sets the container up, and returns its command. {@code outer} are the caller's variables. */
  static List<String> configure(Launch container, List<String> words, Map<String, String> outer) {
    List<String> command = new ArrayList<>();
    int next = 0;
    while (next < words.size() && words.get(next).startsWith("-")) {
      String[] option = words.get(next++).split("=", 2);
      if (SWITCH.matcher(option[0]).matches() || (option.length == 1 && next == words.size())) {
        continue;
      }
      String value = option.length == 2 ? option[1] : words.get(next++);
      switch (option[0]) {
        case "-e", "--env" -> Compose.assign(container, value, outer);
        case "--env-file" -> Compose.addVariables(container, value);
        case "-v", "--volume" -> Compose.mount(container, value);
        case "--name", "-h", "--hostname" -> container.hosts.add(value);
        case "--entrypoint" -> command.add(value);
        default -> {}
      }
    }
    if (next < words.size()) {
      container.image = Image.parse(words.get(next));
      command.addAll(words.subList(next + 1, words.size()));
    }
    return command;
  }
}
