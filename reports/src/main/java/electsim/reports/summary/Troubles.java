package electsim.reports.summary;

import electsim.core.result.Violation;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Alert;
import electsim.reports.html.Block.Alerts;
import electsim.reports.html.Block.Link;
import electsim.reports.replay.Highlights;
import electsim.reports.table.Format;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.ProcedureResult.Mishap;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Result.Violations;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a reader must see before any figure, the gravest first. */
public final class Troubles {
  private static final int MOST_OF_A_KIND = 8;

  private static final String VIOLATION = "Violation";

  private record Kind(String name, Predicate<Result> affects, Function<Result, String> words) {
    List<Alert> alerts(Outcomes outcomes, Highlights replays) {
      return bounded(outcomes.where(affects).all().stream().map(each -> alert(each, replays)));
    }

    private Alert alert(Outcome outcome, Highlights replays) {
      return new Alert(
          name,
          outcome.title() + ": " + words.apply(outcome.result()) + ".",
          replays.link(outcome.result(), name.equals(VIOLATION)).orElse(null));
    }
  }

  private static final Kind UNSAFE =
      new Kind(VIOLATION, r -> r.violations().any(), Troubles::violations);

  private static final List<Kind> KINDS =
      List.of(
          UNSAFE,
          new Kind("Unfinished", r -> r.unfinished() > 0, Troubles::unfinished),
          new Kind("Stalled", r -> r.headline().unfinished() > r.unfinished(), Troubles::stalled),
          new Kind("Capped", r -> r.capped() > 0, Result::whyCapped),
          new Kind("Cut short", r -> cutShort(r) > 0, Troubles::procedureCutShort),
          new Kind("Skipped", r -> r.skippedFaults() > 0, Troubles::skipped));

  private Troubles() {}

  /** One block, or none if all is well. */
  static List<Block> of(Outcomes outcomes, List<Verdict> verdicts, Highlights replays) {
    List<Alert> alerts = new ArrayList<>();
    for (Kind kind : KINDS) {
      alerts.addAll(kind.alerts(outcomes, replays));
    }
    alerts.addAll(bounded(mishaps("Stuck", outcomes, ProcedureResult::stuckAt, replays)));
    alerts.addAll(bounded(mishaps("Amiss", outcomes, ProcedureResult::remarks, replays)));
    alerts.addAll(
        bounded(verdicts.stream().filter(v -> !v.met()).map(v -> unexpected(v, replays))));
    return alerts.isEmpty() ? List.of() : List.of(new Alerts(alerts));
  }

  /** Only the violations of a run: one block, or none if it was safe. */
  public static List<Block> violationsIn(Summary summary) {
    List<Alert> alerts = UNSAFE.alerts(Outcomes.of(summary), Highlights.none());
    return alerts.isEmpty() ? List.of() : List.of(new Alerts(alerts));
  }

  private static Alert unexpected(Verdict verdict, Highlights replays) {
    Optional<Link> link = replays.link(verdict.result(), verdict.result().violations().any());
    return new Alert("Unexpected", verdict.sentence() + ".", link.orElse(null));
  }

  private static List<Alert> bounded(Stream<Alert> alike) {
    List<Alert> all = alike.toList();
    List<Alert> alerts = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_OF_A_KIND)));
    if (all.size() > MOST_OF_A_KIND) {
      String rest = "And " + (all.size() - MOST_OF_A_KIND) + " more like these.";
      alerts.add(new Alert(all.get(0).kind(), rest));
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

  private static String stalled(Result result) {
    return "clients were still waiting at the end of "
        + trials(result.headline().unfinished(), result);
  }

  private static long cutShort(Result result) {
    ProcedureResult procedure = result.procedure();
    return procedure == null ? 0 : result.trials() - procedure.completed() - procedure.stuck();
  }

  private static String procedureCutShort(Result result) {
    return "the procedure was not over at the end of %s%s"
        .formatted(
            trials(cutShort(result), result),
            result.capped() > 0 ? "" : "; give a longer \"duration\", or none");
  }

  /** An alert for each thing of one kind that went wrong in a procedure. */
  private static Stream<Alert> mishaps(
      String kind,
      Outcomes outcomes,
      Function<ProcedureResult, List<Mishap>> of,
      Highlights replays) {
    return outcomes.where(result -> result.procedure() != null).all().stream()
        .flatMap(
            o ->
                of.apply(ProcedureTables.of(o)).stream()
                    .map(mishap -> alert(kind, o, mishap, replays)));
  }

  private static Alert alert(String kind, Outcome outcome, Mishap mishap, Highlights replays) {
    String text =
        "%s: step %s in %s. The first is trial %s, at %s: %s."
            .formatted(
                outcome.title(),
                mishap.step(),
                trials(mishap.trials(), outcome.result()),
                mishap.firstTrial(),
                mishap.action(),
                mishap.reason());
    return new Alert(kind, text, replays.link(outcome.result(), mishap.firstTrial()).orElse(null));
  }

  private static String skipped(Result result) {
    return Format.count(result.skippedFaults(), "fault") + " found nothing to hit";
  }

  private static String trials(long count, Result result) {
    return Format.count(count) + " of " + Format.count(result.trials(), "trial");
  }
}
