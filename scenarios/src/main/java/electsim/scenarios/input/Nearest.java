package electsim.scenarios.input;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a misspelt word was meant to be, and guesses nothing of one that is just wrong. */
public final class Nearest {
  private static final int MOST_LISTED = 24;
  private static final int MOST_SUGGESTED = 5;
  private static final int LONGEST_WORD = 100;
  private static final int SHORTEST_PART = 3;

  /** A word may have one slip in so many letters. */
  private static final int LETTERS_PER_SLIP = 4;

  private Nearest() {}

  /** Words that end a message: what may have been meant and, if they are few, all the choices. */
  public static String advice(String word, Collection<String> valid) {
    if (valid.isEmpty()) {
      return "there is none to choose from";
    }
    String typed = bare(word.substring(0, Math.min(word.length(), LONGEST_WORD)));
    List<String> meant =
        misspelt(typed, valid).map(List::of).orElseGet(() -> holding(typed, valid));
    String all = String.join(", ", valid);
    boolean few = valid.size() <= MOST_LISTED;
    if (meant.isEmpty()) {
      return few
          ? "the choices are: " + all
          : "none of the " + valid.size() + " choices is like it";
    }
    return meant.stream()
            .map(each -> '"' + each + '"')
            .collect(joining(" or ", "did you mean ", "?"))
        + (few && valid.size() > meant.size() ? " (valid: " + all + ")" : "");
  }

  private static Optional<String> misspelt(String typed, Collection<String> valid) {
    int allowed = (typed.length() + 1) / LETTERS_PER_SLIP;
    // A file may be named without its folder.
    ToIntFunction<String> distance =
        each ->
            Math.min(
                slips(typed, bare(each)),
                slips(typed, bare(each.substring(each.lastIndexOf('/') + 1))));
    return valid.stream()
        .filter(each -> distance.applyAsInt(each) <= allowed)
        .min(Comparator.comparingInt(distance));
  }

  /** Those of which the word is a part, the least nested first. */
  private static List<String> holding(String typed, Collection<String> valid) {
    return valid.stream()
        .filter(each -> typed.length() >= SHORTEST_PART && bare(each).contains(typed))
        .sorted(Comparator.comparingLong(each -> each.chars().filter(c -> c == '.').count()))
        .limit(MOST_SUGGESTED)
        .toList();
  }

  /** Two letters that have changed places are one slip. */
  private static int slips(String typed, String valid) {
    int edits = LevenshteinDistance.getDefaultInstance().apply(typed, valid);
    boolean swapped =
        edits == 2
            && Arrays.equals(typed.chars().sorted().toArray(), valid.chars().sorted().toArray());
    return swapped ? 1 : edits;
  }

  /** Without what tells election_timeout from electionTimeout. */
  private static String bare(String word) {
    return word.toLowerCase(Locale.ROOT).replaceAll("[-_\\s]", "");
  }
}
