package electsim.reports.summary;

import static java.util.Comparator.comparingDouble;

import electsim.reports.table.Format;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;

/** Says which of several results is without service for the least time, and which are level. */
final class Ranking {
  private final Measure measure;
  private final String figure;
  private final List<Outcome> ranked;
  private final String among;
  private final String quote;

  private Ranking(List<Outcome> group, String quote) {
    Outcomes all = new Outcomes(group);
    boolean loaded = all.any(Result::hasRequests);
    if (loaded) {
      measure = Measure.MEDIAN;
      figure = "clients' median time without service";
    } else if (all.any(result -> !Outcomes.hasOneOutageATrial(result))) {
      // Short outages are no merit if there are more of them.
      measure = Measure.UNAVAILABLE;
      figure = "time unavailable";
    } else {
      measure = Measure.SERVING;
      figure = "median outage";
    }
    Outcomes alike = all.where(result -> result.hasRequests() == loaded);
    List<Outcome> safe = alike.where(result -> !result.violations().any()).all();
    List<Outcome> finishing = safe.stream().filter(Ranking::finishes).toList();
    this.ranked =
        finishing.stream()
            .filter(outcome -> measure.of(outcome).isKnown() && !neverRecovers(outcome))
            .sorted(comparingDouble(outcome -> measure.of(outcome).value()))
            .toList();
    this.among =
        finishing.size() < safe.size()
            ? "Of those that finish, the "
            : safe.size() < alike.all().size() ? "Of those that stay safe, the " : "The ";
    this.quote = quote;
  }

  /**
   * Names the best if it is clearly so, and all neighbours whose order may be chance.
   *
   * @param quoted whether labels need quotes, as the names of variants do
   */
  static List<String> of(List<Outcome> group, boolean quoted) {
    return new Ranking(group, quoted ? "\"" : "").sentences();
  }

  /** A procedure that sticks, like a trial that is capped, may cost little only by doing little. */
  private static boolean finishes(Outcome outcome) {
    ProcedureResult procedure = outcome.result().procedure();
    return !Answer.isUnanswered(outcome) && (procedure == null || procedure.stuck() == 0);
  }

  /** Its time unavailable is then only as long as the trial. */
  private static boolean neverRecovers(Outcome outcome) {
    return Double.isInfinite(Measure.SERVING.of(outcome).value());
  }

  private List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (ranked.size() > 1
        && ranked.stream().skip(1).allMatch(o -> compare(ranked.get(0), o) == Difference.DIFFERS)) {
      sentences.add(best(ranked.get(0), ranked.get(1)));
    }
    int covered = 0;
    for (int first = 0; first + 1 < ranked.size(); first++) {
      Difference tie = compare(ranked.get(first), ranked.get(first + 1));
      int end = first + 2;
      while (end < ranked.size() && isSoWithAll(tie, ranked.get(end), ranked.subList(first, end))) {
        end++;
      }
      if (tie != Difference.DIFFERS && end > covered && value(ranked.get(end - 1)) > 0) {
        sentences.add(level(tie, ranked.subList(first, end)));
        covered = end;
      }
    }
    return sentences;
  }

  private String best(Outcome first, Outcome second) {
    double ratio = value(second) / value(first);
    String margin =
        ratio < 2 ? Format.share(ratio - 1) + " longer" : Format.number(ratio) + " times as long";
    return among
        + figure
        + " is shortest with "
        + name(first)
        + (Double.isFinite(ratio) ? "; the next, with " + name(second) + ", is " + margin : "")
        + ".";
  }

  private String level(Difference tie, List<Outcome> outcomes) {
    String names = Format.list(outcomes.stream().map(this::name).toList());
    return tie == Difference.SAME
        ? "The %s is %s with %s.".formatted(figure, Difference.sameWithin(measure), names)
        : "There are too few trials to tell whether the %s differs between %s."
            .formatted(figure, names);
  }

  private boolean isSoWithAll(Difference answer, Outcome outcome, List<Outcome> others) {
    return others.stream().allMatch(other -> compare(outcome, other) == answer);
  }

  private Difference compare(Outcome one, Outcome other) {
    return measure.compare(one, other);
  }

  private double value(Outcome outcome) {
    return measure.of(outcome).value();
  }

  private String name(Outcome outcome) {
    return quote + outcome.label() + quote;
  }
}
