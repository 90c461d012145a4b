package electsim.importer.wrapping;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What stands in a file for a value that something else was to fill in. */
final class Placeholders {
  private static final Pattern ANY =
      Pattern.compile(
          "\\$[{(]?\\w+[})]?|\\{\\{[^}\\n]{0,80}}*|<%|<[\\w .-]{1,80}>|%[Hmi]\\b|\\$\\(|`");
  private static final Pattern WITH_DEFAULT = Pattern.compile("\\$\\{\\w++:?[-:]([^${}]{0,500})}");
  private static final Pattern MOUSTACHE = Pattern.compile("\\{\\{\\W*+(\\w*+)[^\\n]{0,200}?}}");
  private static final Pattern BRACED = Pattern.compile("\\$\\{\\W*+(\\w*+)[^}\\n]{0,200}}");

  private Placeholders() {}

  static Optional<String> firstIn(String text) {
    return ANY.matcher(text).results().map(MatchResult::group).findFirst();
  }

  /** Takes the default of each {@code ${NAME:-default}} and {@code ${NAME:default}}. */
  static String byDefault(String text) {
    return WITH_DEFAULT.matcher(text).replaceAll("$1");
  }

  /** Respells <code>{{ name }}</code>, which YAML would take for a mapping. */
  static String withoutMoustaches(String text) {
    return respelled(MOUSTACHE, text);
  }

  /** Also respells <code>${name}</code>, which HCL's library would evaluate to nothing. */
  static String withoutBraces(String text) {
    return respelled(BRACED, withoutMoustaches(text));
  }

  private static String respelled(Pattern form, String text) {
    return form.matcher(text).replaceAll(use -> use.group(1).isEmpty() ? "\\$(VALUE)" : "\\$($1)");
  }
}
