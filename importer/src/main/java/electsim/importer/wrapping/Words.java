package electsim.importer.wrapping;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text into words as a shell does. Placeholders stay whole. */
final class Words {
  private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'";
  private static final String PLACEHOLDER =
      "\\{\\{[^}\\n]{0,200}+}}|\\$\\((?:[^()\\n]|\\([^()\\n]{0,200}+\\)){0,200}+\\)|`[^`\\n]{0,200}+`";
  private static final Pattern WORD =
      Pattern.compile(
          "#.*|\\n|(?:%s|%s|\\\\.|[^\\s\"'{$`\\\\]++|\\S)++".formatted(QUOTED, PLACEHOLDER));
  private static final Pattern PART = Pattern.compile(QUOTED + "|[^\"']++|.");

  private Words() {}

  /** The words of each command, still in their quotes. */
  static List<List<String>> statements(String text) {
    List<List<String>> statements = new ArrayList<>();
    List<String> words = new ArrayList<>();
    String joined = text.replaceAll("\\\\\\h*+\\n", "") + "\n";
    for (String word : WORD.matcher(joined).results().map(MatchResult::group).toList()) {
      boolean parts = word.matches("\\n|&&?|\\|\\|?|;;?");
      if (!parts && !word.startsWith("#")) {
        words.add(word.endsWith(";") ? word.substring(0, word.length() - 1) : word);
      }
      if ((parts || word.endsWith(";")) && !words.isEmpty()) {
        statements.add(List.copyOf(words));
        words.clear();
      }
    }
    return statements;
  }

  /** The words of a command that no shell runs, so that a line's end is only a space. */
  static List<String> of(String text) {
    return WORD.matcher(text.replaceAll("\\\\\\h*+\\n", ""))
        .results()
        .map(MatchResult::group)
        .filter(word -> !word.equals("\n") && !word.startsWith("#"))
        .map(word -> unquoted(word, UnaryOperator.identity()))
        .toList();
  }

  /** Takes off the quotes, and expands all that single ones do not protect. */
  static String unquoted(String word, UnaryOperator<String> expander) {
    return PART.matcher(word)
        .replaceAll(part -> Matcher.quoteReplacement(unquotedPart(part.group(), expander)));
  }

  private static String unquotedPart(String part, UnaryOperator<String> expander) {
    if (part.length() < 2 || !(part.startsWith("'") || part.startsWith("\""))) {
      return expander.apply(part);
    }
    String inner = part.substring(1, part.length() - 1);
    return part.startsWith("'") ? inner : expander.apply(inner.replaceAll("\\\\([\"\\\\$])", "$1"));
  }
}
