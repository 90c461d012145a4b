package electsim.importer.wrapping;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the variables that the files set. Others stay, as placeholders. */
final class Variables {
  private static final Pattern SHELL =
      Pattern.compile("\\$(?:\\{(\\w++)(?:[-:?][^${}]{0,500})?}|(\\w++))");
  private static final Pattern COMPOSE = Pattern.compile(SHELL + "|\\$\\$");
  private static final Pattern KUBERNETES = Pattern.compile("\\$\\(([\\w.-]++)\\)");
  private static final int MAX_EXPANDED_CHARS = 1 << 20;

  private final GivenFile file;
  private final Map<String, String> values;
  private final Set<String> used = new HashSet<>();
  private int expandedChars;

  /** Later changes to {@code values} count too. */
  Variables(GivenFile file, Map<String, String> values) {
    this.file = file;
    this.values = values;
  }

  String inShell(String text) {
    return expanded(SHELL, text);
  }

  String inCompose(String text) {
    return expanded(COMPOSE, text);
  }

  String inKubernetes(String text) {
    return expanded(KUBERNETES, text);
  }

  boolean wasUsed(String name) {
    return used.contains(name);
  }

  private String expanded(Pattern form, String text) {
    return form.matcher(text).replaceAll(use -> Matcher.quoteReplacement(valueOf(use)));
  }

  private String valueOf(MatchResult use) {
    if (use.group().equals("$$")) {
      return "$";
    }
    String name = use.group(1) != null ? use.group(1) : use.group(2);
    used.add(name);
    String value = values.getOrDefault(name, use.group());
    expandedChars += value.length();
    if (expandedChars > MAX_EXPANDED_CHARS) {
      throw file.bad("its variables expand beyond the limit of 1 MB");
    }
    return value;
  }
}
