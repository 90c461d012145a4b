package electsim.reports.summary;

import static java.util.Comparator.comparing;

import electsim.core.result.Violation;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Finding;
import electsim.reports.table.Format;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** All that differs between two runs of one case, gravest first. */
final class Change {
  /** What a remark is about, the gravest first. */
  private enum Topic {
    SAFETY,
    EXPECTATIONS,
    AVAILABILITY,
    CLIENTS,
    OUTAGES,
    SESSIONS,
    DEADLINE,
    COSTS,
    /** It tells of no change that is known to be real. */
    NONE
  }

  private record Remark(Topic topic, String clause) {}

  static final Comparator<Change> GRAVEST_FIRST =
      comparing(change -> change.remarks.get(0).topic());

  private final Outcome before;
  private final Outcome after;
  private final Outcomes both;
  private final List<Remark> remarks = new ArrayList<>();

  Change(Outcome before, Outcome after, Function<Outcome, List<Verdict>> verdicts) {
    this.before = before;
    this.after = after;
    this.both = new Outcomes(List.of(before, after));
    safety();
    expectations(verdicts.apply(before), verdicts.apply(after));
    if (Answer.isUnanswered(before) || Answer.isUnanswered(after)) {
      String run = Answer.isUnanswered(after) ? after.run() : before.run();
      say(
          Topic.AVAILABILITY,
          "the figures cannot be compared, as trials stopped at a cap in " + run);
    } else {
      procedure();
      availability();
      clients();
      outages();
      theRest();
    }
    remarks.sort(comparing(Remark::topic));
  }

  Finding finding() {
    String rest =
        remarks.stream()
            .skip(1)
            .map(Remark::clause)
            .map(
                clause -> " " + Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".")
            .collect(Collectors.joining());
    return Sentences.finding(after.title(), after, ": " + remarks.get(0).clause() + "." + rest);
  }

  /** One violation proves a cluster unsafe, so these are told whatever the test says. */
  private void safety() {
    for (Violation violation : Violation.values()) {
      Measure share = Measure.violation(violation);
      long was = before.result().violations().trials(violation);
      long is = after.result().violations().trials(violation);
      if (was + is == 0) {
        continue;
      } else if (!isKnown(share)) {
        Outcome unsafe = is > 0 ? after : before;
        say(
            Topic.SAFETY,
            "only %s looked for %s, and it found them in %s"
                .formatted(unsafe.run(), violation.words(), ofTrials(was + is, unsafe)));
        continue;
      }
      Difference difference = share.compare(before, after);
      String trend = was == 0 ? "now" : is == 0 ? "no longer" : "still";
      say(
          was == 0 || is == 0 || difference == Difference.DIFFERS ? Topic.SAFETY : Topic.NONE,
          "it %s has %s: %s, against %s%s"
              .formatted(
                  trend,
                  violation.words(),
                  ofTrials(is, after),
                  ofTrials(was, before),
                  was == is && trials(before) == trials(after) ? "" : difference.caveat(share)));
    }
  }

  private void expectations(List<Verdict> earlier, List<Verdict> later) {
    for (Verdict verdict : later) {
      String field = verdict.expectation().field();
      boolean failedBefore =
          earlier.stream().anyMatch(old -> !old.met() && old.expectation().field().equals(field));
      if (failedBefore || !verdict.met()) {
        say(
            failedBefore && !verdict.met() ? Topic.NONE : Topic.EXPECTATIONS,
            "it %s the expectation that %s is %s"
                .formatted(
                    verdict.met() ? "now meets" : failedBefore ? "still fails" : "now fails",
                    field,
                    verdict.expectation().bounds()));
      }
    }
  }

  private void procedure() {
    ProcedureResult earlier = before.result().procedure();
    ProcedureResult later = after.result().procedure();
    if (earlier == null || later == null) {
      return;
    }
    note(Topic.AVAILABILITY, "the share of trials that complete the procedure", Measure.COMPLETED);
    Integer was = earlier.tolerance().min();
    Integer is = later.tolerance().min();
    if (was != null && is != null && !was.equals(is)) {
      say(
          Topic.AVAILABILITY,
          "at its weakest it %s, where in %s it %s"
              .formatted(Answer.tolerance(is), before.run(), Answer.tolerance(was)));
    }
  }

  /** With one outage a trial, the time unavailable is only the mean of what the median tells. */
  private void availability() {
    note(Topic.AVAILABILITY, "the share of trials that never recover", Measure.UNRECOVERED);
    if (both.isEventful()) {
      tell(Topic.AVAILABILITY, "the time unavailable in a trial", Measure.UNAVAILABLE);
    } else if (Measure.SERVING.compare(before, after) != Difference.DIFFERS) {
      prove(Topic.OUTAGES, "the time unavailable in a trial", Measure.UNAVAILABLE);
    }
  }

  private void clients() {
    if (!before.result().hasRequests() || !after.result().hasRequests()) {
      return;
    }
    String lack = before.hasWrites() && after.hasWrites() ? "a successful write" : "service";
    tell(Topic.CLIENTS, "the clients' median time without " + lack, Measure.MEDIAN);
    tails(Topic.CLIENTS, "their time without " + lack, Result::headline);
    note(Topic.CLIENTS, "the number of failed requests in a trial", ClientMeasures.FAILED);
    note(Topic.CLIENTS, "the rate of writes a second", ClientMeasures.WRITES);
    note(Topic.CLIENTS, "the rate of reads a second", ClientMeasures.READS);
    note(Topic.CLIENTS, "the median latency", ClientMeasures.LATENCY);
    note(Topic.CLIENTS, "the latency at p99", ClientMeasures.LATENCY_P99);
  }

  private void outages() {
    if ((before.result().outages() == 0) != (after.result().outages() == 0)) {
      Measure share = Measure.INTERRUPTED;
      Difference difference = share.compare(before, after);
      say(
          difference == Difference.DIFFERS ? Topic.OUTAGES : Topic.NONE,
          "it has %s, against %s%s"
              .formatted(outagesOf(after), outagesOf(before), difference.caveat(share)));
    }
    if (both.isEventful()) {
      note(Topic.OUTAGES, "the number of new leaders in a trial", Measure.LEADER_CHANGES);
    }
    tell(Topic.OUTAGES, "the median outage", Measure.SERVING);
    tails(Topic.OUTAGES, "the outage", Result::servingMs);
  }

  private static String outagesOf(Outcome outcome) {
    long outages = outcome.result().outages();
    return outages == 0
        ? "no outage"
        : "%s with a median of %s"
            .formatted(Format.count(outages, "outage"), Measure.SERVING.format(outcome));
  }

  private void tails(Topic topic, String figure, Function<Result, Statistic> times) {
    List<Percentile> percentiles = new ArrayList<>(List.of(Percentile.P99));
    percentiles.addAll(both.furtherPercentiles());
    for (Percentile percentile : percentiles) {
      note(topic, figure + " at " + percentile.label(), Measure.tail(percentile, times));
    }
  }

  private void theRest() {
    tell(Topic.SESSIONS, "the share of sessions that survive", ClientMeasures.SURVIVAL);
    note(Topic.SESSIONS, "the median disconnection", ClientMeasures.DISCONNECTED);
    note(Topic.SESSIONS, "the median time to regain a lock", ClientMeasures.LOCK_GAP);
    if (before.result().hasRequests() && isKnown(ClientMeasures.LATE_TRIALS)) {
      tell(Topic.DEADLINE, "the share of trials past the deadline", ClientMeasures.LATE_TRIALS);
    } else {
      tell(Topic.DEADLINE, "the share of outages past the deadline", Measure.LATE_OUTAGES);
    }
    tell(Topic.COSTS, "the median time for the procedure", Measure.PROCEDURE);
    note(Topic.COSTS, "the number of needless elections in a trial", Measure.NEEDLESS);
    if (both.isEventful()) {
      prove(Topic.COSTS, "the time with a stale leader", Measure.STALE_LEADER);
      prove(Topic.COSTS, "the number of messages in a trial", Measure.MESSAGES);
    } else {
      prove(Topic.COSTS, "the number of messages in an election", Measure.ELECTION_MESSAGES);
    }
  }

  /** Tells of a figure whether or not it changed. */
  private void tell(Topic topic, String figure, Measure measure) {
    if (isKnown(measure)) {
      Difference difference = measure.compare(before, after);
      say(
          difference == Difference.DIFFERS ? topic : Topic.NONE,
          figure + " " + movement(measure, difference));
    }
  }

  /** Tells of a figure if it changed, or if it moved by so much that it may have. */
  private void note(Topic topic, String figure, Measure measure) {
    double was = measure.of(before).value();
    double is = measure.of(after).value();
    if (was != is
        && !(Math.abs(is - was) <= Difference.margin(measure.scale(), Math.min(was, is)))) {
      tell(topic, figure, measure);
    } else {
      prove(topic, figure, measure);
    }
  }

  /** Tells of a figure only if it changed. */
  private void prove(Topic topic, String figure, Measure measure) {
    if (measure.compare(before, after) == Difference.DIFFERS) {
      tell(topic, figure, measure);
    }
  }

  private String movement(Measure measure, Difference difference) {
    String from = spell(measure, before);
    String to = spell(measure, after);
    if (from.equals(to)) {
      return "stays " + (measure.of(after).isKnown() ? "at " : "") + to;
    } else if (difference != Difference.DIFFERS) {
      return "goes from " + from + " to " + to + difference.caveat(measure);
    }
    double ratio = measure.of(after).value() / measure.of(before).value();
    boolean hasSize =
        measure.scale().unit() != Scale.Unit.SHARE && ratio > 0.01 && Double.isFinite(ratio);
    return (ratio < 1 ? "falls" : "rises")
        + " from %s to %s%s".formatted(from, to, hasSize ? " (" + factor(ratio) + ")" : "");
  }

  private static String spell(Measure measure, Outcome outcome) {
    return measure.of(outcome).isKnown() ? measure.format(outcome) : "beyond the limit";
  }

  private static String factor(double ratio) {
    return ratio < 2 ? "by " + Format.share(Math.abs(ratio - 1)) : Format.number(ratio) + " times";
  }

  private boolean isKnown(Measure measure) {
    return !Double.isNaN(measure.of(before).value() + measure.of(after).value());
  }

  private void say(Topic topic, String clause) {
    remarks.add(new Remark(topic, clause));
  }

  private static long trials(Outcome outcome) {
    return outcome.result().trials();
  }

  private static String ofTrials(long count, Outcome outcome) {
    return Format.count(count) + " of " + Format.count(trials(outcome), "trial");
  }
}
