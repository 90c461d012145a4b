package electsim.reports.summary;

import electsim.core.result.Violation;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Alert;
import electsim.reports.html.Block.Alerts;
import electsim.reports.table.Format;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Result.Violations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** What a reader must see before any figure, the gravest first. */
final class Troubles {
  private static final int MOST_OF_A_KIND = 8;

  private Troubles() {}

  /** One block, or none if all is well. */
  static List<Block> of(Outcomes outcomes, List<Verdict> verdicts) {
    List<Alert> alerts = new ArrayList<>();
    alerts.addAll(each("Violation", outcomes, r -> r.violations().any(), Troubles::violations));
    alerts.addAll(each("Unfinished", outcomes, r -> r.unfinished() > 0, Troubles::unfinished));
    alerts.addAll(each("Capped", outcomes, r -> r.capped() > 0, Troubles::capped));
    alerts.addAll(each("Skipped", outcomes, r -> r.skippedFaults() > 0, Troubles::skipped));
    alerts.addAll(
        bounded(
            "Unexpected",
            verdicts.stream().filter(v -> !v.met()).map(v -> v.sentence() + ".").toList()));
    return alerts.isEmpty() ? List.of() : List.of(new Alerts(alerts));
  }

  private static List<Alert> each(
      String kind, Outcomes outcomes, Predicate<Result> affected, Function<Result, String> words) {
    return bounded(
        kind,
        outcomes.where(affected).all().stream()
            .map(outcome -> outcome.title() + ": " + words.apply(outcome.result()) + ".")
            .toList());
  }

  private static List<Alert> bounded(String kind, List<String> sentences) {
    List<Alert> alerts = new ArrayList<>();
    sentences.stream().limit(MOST_OF_A_KIND).forEach(text -> alerts.add(new Alert(kind, text)));
    if (sentences.size() > MOST_OF_A_KIND) {
      alerts.add(
          new Alert(kind, "And " + (sentences.size() - MOST_OF_A_KIND) + " more like these."));
    }
    return alerts;
  }

  private static String violations(Result result) {
    Violations seen = result.violations();
    List<String> parts = new ArrayList<>();
    for (Violation violation : Violation.values()) {
      long count = seen.trials(violation);
      if (count > 0 && violation == Violation.SPLIT_BRAIN_AT_END) {
        parts.set(0, parts.get(0) + ", lasting to the end in " + Format.count(count));
      } else if (count > 0) {
        parts.add(violation.words() + " in " + trials(count, result));
      }
    }
    return String.join("; ", parts) + ". The first is trial " + result.notableTrials().violation();
  }

  private static String unfinished(Result result) {
    return "%s of %s had not ended when the trial did"
        .formatted(Format.count(result.unfinished()), Format.count(result.outages(), "outage"));
  }

  private static String capped(Result result) {
    return trials(result.capped(), result) + " stopped early, at the cap on events (maxEvents)";
  }

  private static String skipped(Result result) {
    return Format.count(result.skippedFaults(), "fault") + " found nothing to hit";
  }

  private static String trials(long count, Result result) {
    return Format.count(count) + " of " + Format.count(result.trials(), "trial");
  }
}
