package electsim.scenarios.input;

import java.util.List;
import java.util.stream.Collectors;

/** Spells commands for a user to paste into a POSIX shell. */
public final class Shell {
  private Shell() {}

  /** The words, each quoted if it needs to be. */
  public static String join(List<String> words) {
    return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
  }

  private static String quote(String word) {
    return word.matches("[\\w./=:,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
