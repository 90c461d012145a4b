package electsim.importer.cluster;

import electsim.importer.wrapping.Launch;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * How a system is known.
 *
 * @param names its name, and those of its forks
 * @param image matches the name of one of its images
 * @param command matches the command that starts a server, with the program's folder left out
 * @param telltale matches the name of a variable, or an argument, that only its servers are given
 * @param mention is found in text that is about it
 * @param wayOn what to give in place of a file that cannot be read
 */
public record Signs(
    List<String> names,
    Pattern image,
    Pattern command,
    Pattern telltale,
    Pattern mention,
    String wayOn) {

  public static Signs of(
      List<String> names, String command, String telltale, String mention, String wayOn) {
    String anyName = String.join("|", names).toLowerCase(Locale.ROOT);
    return new Signs(
        names,
        Pattern.compile(
            "(.*[-_])?(" + anyName + ")(-(oss|basic|platinum|enterprise|fips|amd64|arm64|wolfi))?"),
        Pattern.compile(command, Pattern.DOTALL),
        Pattern.compile(telltale, Pattern.DOTALL),
        Pattern.compile(anyName + "|" + mention, Pattern.CASE_INSENSITIVE),
        wayOn);
  }

  public Signs withImage(String other) {
    return new Signs(names, Pattern.compile(other), command, telltale, mention, wayOn);
  }

  public String name() {
    return String.join(" or ", names);
  }

  public boolean isImageOf(Launch launch) {
    return launch.image().filter(own -> image.matcher(own.name()).matches()).isPresent();
  }

  /** Whether the command is that of a server, whatever its image. */
  public boolean isCommandOf(Launch launch) {
    return command.matcher(String.join(" ", launch.command())).matches()
        || launch.command().stream().anyMatch(telltale.asMatchPredicate());
  }

  public boolean isInVariablesOf(Launch launch) {
    return launch.variables().keySet().stream().anyMatch(telltale.asMatchPredicate());
  }

  /** Whether a process that is of this system runs the server, and not a script or a tool. */
  public boolean runsServer(Launch launch) {
    String words = String.join(" ", launch.command());
    String imagesProgram = names.get(0).toLowerCase(Locale.ROOT);
    return !launch.isScript()
        && (words.isEmpty()
            || words.startsWith("-")
            || isCommandOf(launch)
            || command.matcher(imagesProgram + " " + words).matches());
  }
}
