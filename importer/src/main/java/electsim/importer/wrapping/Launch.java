package electsim.importer.wrapping;

import electsim.scenarios.input.BadInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How one process is started: its variables, its command and, in a container, its image. */
public final class Launch {
  private static final Pattern FLAG = Pattern.compile("--?(\\w[^=]*+)(?:=(.*))?", Pattern.DOTALL);
  private static final Pattern NO_SWITCHES = Pattern.compile("");

  private final GivenFile file;
  String source;
  Optional<Image> image = Optional.empty();
  final List<String> hosts = new ArrayList<>();
  final Map<String, String> variables = new LinkedHashMap<>();
  final List<Mount> mounts = new ArrayList<>();
  final List<String> missingVariables = new ArrayList<>();
  List<String> command = List.of();
  boolean isScript;
  boolean isOnlyVariables;

  /**
   * What a process finds at a path.
   *
   * @param isMissing true if something is mounted there, or may be, that is not at hand
   * @param isCertain true if the path itself is mounted, and not only a folder above it
   */
  public record Found(List<GivenFile> files, boolean isMissing, boolean isCertain) {}

  Launch(GivenFile file, String source) {
    this.file = file;
    this.source = source;
  }

  Launch copy() {
    Launch copy = new Launch(file, source);
    copy.image = image;
    copy.hosts.addAll(hosts);
    copy.variables.putAll(variables);
    copy.mounts.addAll(mounts);
    copy.missingVariables.addAll(missingVariables);
    return copy;
  }

  public GivenFile file() {
    return file;
  }

  /** The file's name and, if it starts several things, which this is. Replicas share it. */
  public String source() {
    return source;
  }

  public Optional<Image> image() {
    return image;
  }

  /** The names by which a container is known on its network. */
  public List<String> hosts() {
    return List.copyOf(hosts);
  }

  public Map<String, String> variables() {
    return Collections.unmodifiableMap(variables);
  }

  public Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  /** The files and ConfigMaps of further variables that are named, but not at hand. */
  public List<String> missingVariables() {
    return List.copyOf(missingVariables);
  }

  /**
   * The program, without its folder, and its arguments. It is empty where the image decides, and
   * only flags where the image or another file names the program.
   */
  public List<String> command() {
    return command;
  }

  /** Whether more than one plain command starts it, so that only a shell could say how. */
  public boolean isScript() {
    return isScript;
  }

  /** True of an environment file, whose flags some other file may or may not pass on. */
  public boolean isOnlyVariables() {
    return isOnlyVariables;
  }

  /** The values of a flag that may be repeated. */
  public List<String> flagValues(String name) {
    return flags(NO_SWITCHES).stream()
        .filter(flag -> flag.getKey().equals(name))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Whether a path looks like that of a file, and not of a folder such as consul.d. */
  public static boolean isFile(String path) {
    return GivenFile.baseName(path).matches(".+\\.\\w{2,}");
  }

  /**
   * The flags, as Go's library reads them: {@code -key value} or {@code --key=value}.
   *
   * @param switches the flags that take no value unless it follows an equals sign
   */
  public List<Map.Entry<String, String>> flags(Pattern switches) {
    List<Map.Entry<String, String>> flags = new ArrayList<>();
    for (int i = 0; i < command.size(); i++) {
      Matcher flag = FLAG.matcher(command.get(i));
      if (!flag.matches()) {
        continue;
      }
      String key = flag.group(1);
      String next = i + 1 < command.size() ? command.get(i + 1) : "-";
      if (key.contains(" ")) {
        throw bad(
            "--%s and its value are one argument, which the server refuses; join them with ="
                .formatted(key.substring(0, key.indexOf(' '))));
      } else if (flag.group(2) != null) {
        flags.add(Map.entry(key, flag.group(2)));
      } else if (!switches.matcher(key).matches()) {
        flags.add(Map.entry(key, next.startsWith("-") ? "true" : next));
      } else if (next.matches("(?i)true|false|[01]")) {
        throw bad(
            "the server refuses --%1$s %2$s, since that flag takes its value only as --%1$s=%2$s"
                .formatted(key, next));
      } else {
        flags.add(Map.entry(key, "true"));
      }
    }
    return flags;
  }

  /** The file at a path of the container, or the files of settings in the folder there. */
  public Found find(String fileOrFolder) {
    String path = Mount.withoutLastSlash(fileOrFolder);
    List<GivenFile> files = new ArrayList<>();
    boolean isMissing = false;
    boolean isCertain = false;
    // A deeper mount hides what a shallower one has at the same place.
    boolean isHidden = mounts.stream().anyMatch(mount -> mount.target().equals(path));
    for (Mount mount : mounts) {
      boolean isAbove = path.startsWith(mount.target() + "/") && !isHidden;
      if (isAbove || mount.target().equals(path) || Mount.isIn(path, mount.target())) {
        Optional<List<GivenFile>> content =
            mount.content().apply(isAbove ? path.substring(mount.target().length() + 1) : "");
        content.ifPresent(files::addAll);
        isMissing |= content.isEmpty();
        isCertain |= content.isEmpty() && !isAbove && isFile(mount.target());
      }
    }
    return new Found(files, isMissing, isCertain);
  }

  public BadInput bad(String problem) {
    return BadInput.at(source, 0, problem);
  }
}
