package electsim.scenarios.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** Suggests what a misspelt word was meant to be. */
public final class Nearest {
  private static final int MOST_LISTED = 24;

  private Nearest() {}

  /** Words that end a message: the nearest valid choice and, if they are few, all of them. */
  public static String advice(String word, Collection<String> valid) {
    String typed = word.substring(0, Math.min(word.length(), 100)).toLowerCase(Locale.ROOT);
    JaroWinklerSimilarity similarity = new JaroWinklerSimilarity();
    String all =
        valid.size() > 1 && valid.size() <= MOST_LISTED
            ? " (valid: " + String.join(", ", valid) + ")"
            : "";
    return valid.stream()
        .max(Comparator.comparing(each -> similarity.apply(typed, each.toLowerCase(Locale.ROOT))))
        .map(nearest -> "did you mean \"" + nearest + "\"?" + all)
        .orElse("there is none to choose from");
  }
}
