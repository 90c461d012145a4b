package electsim.reports.summary;

import static java.util.Comparator.comparingDouble;

import electsim.reports.table.Format;
import java.util.ArrayList;
import java.util.List;

/** Compares median outages in words. Two whose 95% intervals overlap may differ only by noise. */
final class Ranking {
  private final List<Outcome> ranked;
  private final String quote;

  private Ranking(List<Outcome> group, String quote) {
    this.ranked =
        group.stream()
            .filter(outcome -> outcome.median().isKnown())
            .sorted(comparingDouble(outcome -> outcome.median().value()))
            .toList();
    this.quote = quote;
  }

  /**
   * Names the fastest if it is clearly so, and all neighbours whose order may be chance.
   *
   * @param quoted whether labels need quotes, as the names of variants do
   */
  static List<String> of(List<Outcome> group, boolean quoted) {
    return new Ranking(group, quoted ? "\"" : "").sentences();
  }

  private List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (ranked.size() > 1
        && ranked.stream().skip(1).noneMatch(other -> isTied(ranked.get(0), other))) {
      sentences.add(fastest(ranked.get(0), ranked.get(1)));
    }
    int covered = 0;
    for (int first = 0; first < ranked.size(); first++) {
      int end = first + 1;
      while (end < ranked.size() && isTiedWithAll(ranked.get(end), ranked.subList(first, end))) {
        end++;
      }
      if (end - first > 1 && end > covered) {
        List<String> names = ranked.subList(first, end).stream().map(this::name).toList();
        sentences.add("The medians of " + Format.list(names) + " are the same within the noise.");
        covered = end;
      }
    }
    return sentences;
  }

  private String fastest(Outcome first, Outcome second) {
    double ratio = second.median().value() / first.median().value();
    String margin =
        ratio < 2 ? Format.share(ratio - 1) + " longer" : Format.number(ratio) + " times as long";
    return "The median is shortest with "
        + name(first)
        + (Double.isFinite(ratio) ? "; the next, with " + name(second) + ", is " + margin : "")
        + ".";
  }

  private static boolean isTiedWithAll(Outcome outcome, List<Outcome> others) {
    return others.stream().allMatch(other -> isTied(outcome, other));
  }

  private static boolean isTied(Outcome one, Outcome other) {
    return one.median().overlaps(other.median());
  }

  private String name(Outcome outcome) {
    return quote + outcome.label() + quote;
  }
}
