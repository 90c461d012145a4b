package electsim.importer.wrapping;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The syntax of a file. Copies from several hosts get renamed, so it is known by its content: by a
 * mark that settles it, or else by what most of its outermost lines look like.
 */
public enum Wrapping {
  TEMPLATE(
      "a template",
      "\\{%-?\\h*+(if|for|set|include|macro|raw)\\b|<%[^=]|^\\h*+\\{\\{|\\{\\{-?\\h*+(if|range|with|end|include)\\b|%\\{~?\\h*+(if|for)\\b",
      ""),
  /** One that writes a file, whose text would otherwise be taken for the file itself. */
  SCRIPT("a script", "^(\\$ |sudo )*+((cat|tee)\\b.*<<|(echo|printf)\\b.*>)|\\A#!/(?s:.*?)<<", ""),
  UNIT("a systemd unit", "^\\h*+\\[(Unit|Service)]", ""),
  JSON("JSON", "\\A\\s*+\\[?\\s*+\\{", ""),
  HCL(
      "HCL",
      "",
      "(\\w++(\\h++\"?[\\w-]++\"?){0,3}\\h*+=?\\h*+\\{|\"?[a-z][a-z0-9_]*+\"?\\h*+=|[}\\]]\\h*+$)"),
  PROPERTIES(
      "Java properties",
      "",
      "((?![A-Z][A-Z0-9_]*+[\\h=]|-)[\\w.${}-]++\\h*+="
          + "|([a-z]++[A-Z]\\w*+|server\\.\\d++)(:\\S|\\h++[^\\s:-]))"),
  YAML("YAML", "", "(---|- |[\"']?[\\w./-]++[\"']?\\h*+:(?!//))"),
  SHELL(
      "variables or a command line",
      "\\A#!/",
      "((export\\h++)?[A-Z]\\w*+\\h*+=|((\\S++\\h++){1,15})?--?[a-zA-Z]|.*\\\\$)"),
  TABLE("a table", "^[\\h|:]*+-{2,}+[\\h:]*+\\|[\\h|:-]*+$", ".*[,;|\\t]"),
  UNKNOWN("plain text", "", "");

  private final String words;
  private final Pattern mark;
  private final Pattern line;

  Wrapping(String words, String mark, String line) {
    this.words = words;
    this.mark = finder(mark);
    this.line = finder(line);
  }

  /** An empty expression finds nothing. */
  private static Pattern finder(String regex) {
    return Pattern.compile(regex.isEmpty() ? "\\A(?!)" : regex, Pattern.MULTILINE);
  }

  public static Wrapping of(GivenFile file) {
    String content = file.text().startsWith("#!/") ? file.text() : file.withoutComments();
    if (content.isBlank()) {
      return YAML; // In which a file of comments is valid.
    }
    Map<Wrapping, Integer> votes = new HashMap<>();
    content
        .stripIndent()
        .lines()
        .filter(each -> !each.isEmpty() && each.charAt(0) != ' ')
        .flatMap(each -> first(kind -> kind.line.matcher(each).lookingAt()).stream())
        .forEach(kind -> votes.merge(kind, 1, Integer::sum));
    int most = votes.values().stream().max(Integer::compare).orElse(1);
    return first(kind -> kind.mark.matcher(content).find())
        .or(() -> first(kind -> votes.getOrDefault(kind, 0) == most))
        .orElse(UNKNOWN);
  }

  private static Optional<Wrapping> first(Predicate<Wrapping> wanted) {
    return Arrays.stream(values()).filter(wanted).findFirst();
  }

  /** Its name in a message. */
  public String words() {
    return words;
  }
}
