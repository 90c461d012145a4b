package electsim.reports.summary;

import electsim.core.result.Violation;
import electsim.reports.chart.Estimate;
import electsim.reports.table.Format;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.ProcedureResult.Mishap;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** What one result says, gravest first: safety, then what clients saw, and then the leader. */
final class Answer {
  /**
   * A node is worth a sentence if it lacks a leader for this much more of a trial than the rest.
   */
  private static final double NOTABLE_SHARE = 0.05;

  /** Shorter times than this are what any failover costs. */
  private static final double NOTABLE_MS = 1000;

  private final Outcome outcome;
  private final Result result;
  private final List<String> predicates = new ArrayList<>();

  private Answer(Outcome outcome) {
    this.outcome = outcome;
    this.result = outcome.result();
  }

  /** The sentences, less the first one's subject. */
  static String of(Outcome outcome) {
    Answer answer = new Answer(outcome);
    answer.safety();
    if (isUnanswered(outcome)) {
      answer.say("has no answer: %s".formatted(outcome.result().whyCapped()));
    } else {
      answer.stuckProcedure();
      answer.interruptions();
      answer.completedProcedure();
      answer.sessions();
      answer.outages();
      answer.stragglers();
      answer.needlessElections();
      answer.requests();
    }
    return join(answer.predicates);
  }

  /** Makes sentences of predicates, for a subject that stands before the first. */
  static String join(List<String> predicates) {
    return " " + String.join(". It ", predicates) + ".";
  }

  /** Whether caps cut short so many trials that the rest say nothing. */
  static boolean isUnanswered(Outcome outcome) {
    Result result = outcome.result();
    return result.capped() > 0
        && (2 * result.capped() > result.trials() || !outcome.median().isKnown());
  }

  private void say(String predicate) {
    predicates.add(predicate);
  }

  private void safety() {
    List<String> seen = new ArrayList<>();
    for (Violation violation : Violation.values()) {
      long count = result.violations().trials(violation);
      if (count > 0 && violation != Violation.SPLIT_BRAIN_AT_END) {
        seen.add(violation.words() + " in " + ofTrials(count) + detail(violation, count));
      }
    }
    if (!seen.isEmpty()) {
      say("is unsafe, with %s".formatted(Format.list(seen)));
    }
  }

  private String detail(Violation violation, long count) {
    long lasting = result.violations().splitBrainAtEnd();
    if (violation != Violation.SPLIT_BRAIN) {
      return "";
    } else if (lasting > 0) {
      return " (two leaders still serve at the end of %s)"
          .formatted(lasting == count ? "each" : Format.count(lasting));
    }
    double meanMs = Measure.SPLIT_BRAIN.of(outcome).value() * result.trials() / count;
    return " (two leaders serve for a mean of " + Format.duration(meanMs) + ")";
  }

  private void interruptions() {
    if (!result.hasRequests()) {
      return;
    }
    Statistic times = outcome.headline();
    String lack = outcome.hasWrites() ? "a successful write" : "a leader or a successful read";
    if (!outcome.median().isKnown()) {
      say(
          "leaves clients without %s to the very end in %s"
              .formatted(lack, ofTrials(times.unfinished())));
    } else if (times.count() == 1) {
      say("leaves clients without %s for up to %s".formatted(lack, time(outcome.median())));
    } else {
      say(
          "leaves clients without %s for up to %s in the median trial, and %s"
              .formatted(
                  lack,
                  time(outcome.median()),
                  times.unfinished() > 0
                      ? "to the very end in " + ofTrials(times.unfinished())
                      : slowEnd(Result::headline)));
    }
    deadline(ClientMeasures.LATE_TRIALS, "trial");
  }

  private void stuckProcedure() {
    ProcedureResult procedure = result.procedure();
    if (procedure != null && !procedure.stuckAt().isEmpty()) {
      Mishap commonest = procedure.stuckAt().get(0);
      say(
          "gets stuck in %s, %sat step %s (%s): %s"
              .formatted(
                  ofTrials(procedure.stuck()),
                  procedure.stuckAt().size() > 1 ? "most often " : "",
                  commonest.step(),
                  commonest.action(),
                  commonest.reason()));
    }
  }

  private void completedProcedure() {
    ProcedureResult procedure = result.procedure();
    if (procedure == null || procedure.stuck() == result.trials()) {
      return;
    }
    Estimate length = Measure.PROCEDURE.of(outcome);
    say(
        "completes the procedure in %s%s%s"
            .formatted(
                ofTrials(procedure.completed()),
                length.isKnown() ? ", in a median of " + time(length) : "",
                procedure.tolerance().min() == null
                    ? ""
                    : "; at its weakest it " + tolerance(procedure.tolerance().min())));
  }

  /** A predicate for how many more voters could fail. */
  static String tolerance(int voters) {
    if (voters < 0) {
      return "has no quorum";
    }
    return "can bear "
        + (voters == 0 ? "no further failure" : Format.count(voters, "more failure"));
  }

  private void sessions() {
    Estimate survival = ClientMeasures.SURVIVAL.of(outcome);
    if (!survival.isKnown()) {
      return;
    }
    double awayMs = ClientMeasures.DISCONNECTED.of(outcome).value();
    String away =
        Double.isNaN(awayMs)
            ? "no client is disconnected"
            : Double.isInfinite(awayMs)
                ? "most disconnections never end"
                : "a disconnection lasts a median of " + Format.duration(awayMs);
    say(
        "%s, and %s"
            .formatted(
                survival.value() == 1
                    ? "keeps every session"
                    : "loses " + Format.share(1 - survival.value()) + " of its clients' sessions",
                away));
  }

  private void outages() {
    Statistic times = result.servingMs();
    Estimate median = Measure.SERVING.of(outcome);
    if (times.count() == 0) {
      if (!result.violations().any()) {
        say(
            "is never without a leader in %s of %s"
                .formatted(trials(result.trials()), time(Measure.LENGTH.of(outcome))));
      }
      return;
    } else if (median.isKnown()) {
      say(
          "%s %s%s"
              .formatted(
                  isMostlyLed()
                      ? "has a leader for most of the clients' wait, and lacks one for"
                      : "is without a leader for",
                  times.count() == 1
                      ? time(median)
                      : "a median of " + time(median) + ", and " + tail(),
                  Phases.of(result).map(this::largestPhase).orElse("")));
      agreement(median);
    } else {
      say("does not recover: %s of its outages never end".formatted(unfinishedShare()));
    }
    frequency(times);
    if (!result.hasRequests()) {
      deadline(Measure.LATE_OUTAGES, "outage");
    }
  }

  /** Whether clients wait far longer than the leader's outages explain. */
  private boolean isMostlyLed() {
    double longestMs = Measure.max(Result::servingMs).of(outcome).value();
    double typicalMs =
        Outcomes.hasOneOutageATrial(result) ? Measure.SERVING.of(outcome).value() : longestMs;
    return result.hasRequests() && outcome.median().value() > 2 * typicalMs;
  }

  private void agreement(Estimate serving) {
    Estimate agreed = Measure.AGREED.of(outcome);
    double usualMs = Math.max(serving.value(), Measure.ELECTED.of(outcome).value());
    if (agreed.isKnown() && agreed.value() > Math.max(NOTABLE_MS, 2 * usualMs)) {
      say("takes a median of %s until every node follows the new leader".formatted(time(agreed)));
    }
  }

  private String tail() {
    return result.unfinished() > 0
        ? unfinishedShare() + " of its outages never end"
        : slowEnd(Result::servingMs);
  }

  private String unfinishedShare() {
    return Format.share((double) result.unfinished() / result.outages());
  }

  /** Such as "1.2 s at p99", with the highest of any further percentiles that has a value. */
  private String slowEnd(Function<Result, Statistic> times) {
    List<Percentile> percentiles = new ArrayList<>(List.of(Percentile.P99));
    new Outcomes(List.of(outcome))
        .furtherPercentiles().stream()
            .filter(percentile -> percentile.compareTo(Percentile.P99) > 0)
            .forEach(percentiles::add);
    percentiles.removeIf(percentile -> !Measure.tail(percentile, times).of(outcome).isKnown());
    if (percentiles.isEmpty()) {
      return "%s at the worst of %s"
          .formatted(time(Measure.max(times).of(outcome)), times.apply(result).count());
    }
    return Format.list(
        Outcomes.spread(percentiles, 2).stream()
            .map(each -> time(Measure.tail(each, times).of(outcome)) + " at " + each.label())
            .toList());
  }

  private String largestPhase(Phases phases) {
    double largest = Collections.max(phases.partsMs());
    double share = largest / phases.totalMs();
    return "; %s%s of the time is %s"
        .formatted(
            result.electedMs().count() < 0.9 * result.outages()
                ? "where an election ends one, "
                : "",
            share > 0.995 ? "nearly all" : Format.share(share),
            Phases.NAMES.get(phases.partsMs().indexOf(largest)));
  }

  private void frequency(Statistic times) {
    if (Outcomes.hasOneOutageATrial(result)) {
      return;
    } else if (times.count() < result.trials()) {
      say("has %s in %s".formatted(Format.count(times.count(), "outage"), trials(result.trials())));
      return;
    }
    say(
        "has %s outages in a trial of %s on average, and is unavailable for %s of it"
            .formatted(
                Format.number((double) times.count() / result.trials()),
                time(Measure.LENGTH.of(outcome)),
                time(Measure.UNAVAILABLE.of(outcome))));
  }

  private void deadline(Measure late, String unit) {
    Estimate share = late.of(outcome);
    if (result.deadline() == null || !share.isKnown()) {
      return;
    }
    String limit = Format.duration(result.deadline().limitMs());
    if (share.value() == 0) {
      say(
          "meets the %s deadline in every %s seen, which puts misses below %s"
              .formatted(limit, unit, Format.share(share.high())));
    } else {
      say(
          "misses the %s deadline in %s of %ss"
              .formatted(limit, Format.share(share.value()), unit));
    }
  }

  /** Nodes that were wrong about the leader for long, though the cluster had one. */
  private void stragglers() {
    double unavailableMs = Measure.UNAVAILABLE.of(outcome).value();
    double leastMs = Math.max(NOTABLE_MS, NOTABLE_SHARE * Measure.LENGTH.of(outcome).value());
    double staleMs = Measure.STALE_LEADER.of(outcome).value();
    if (staleMs - unavailableMs > leastMs) {
      say(
          "has a leader that claims office and cannot serve, for a mean of %s a trial"
              .formatted(Format.duration(staleMs)));
    }
    Map<Integer, Double> leftOut = new TreeMap<>(result.leaderlessMsByNode());
    leftOut.values().removeIf(ms -> ms - unavailableMs <= leastMs);
    if (!leftOut.isEmpty() && leftOut.size() <= result.leaderlessMsByNode().size() / 2) {
      int first = Collections.min(leftOut.keySet());
      double meanMs = leftOut.values().stream().mapToDouble(ms -> ms).average().orElseThrow();
      say(
          "leaves %s without a serving leader for a mean of %s a trial"
              .formatted(
                  leftOut.size() == 1 ? "node " + first : leftOut.size() + " nodes",
                  Format.duration(meanMs)));
    }
  }

  private void needlessElections() {
    double perTrial = Measure.NEEDLESS.of(outcome).value();
    long all = Math.round(perTrial * result.trials());
    if (all >= result.trials()) {
      say("holds " + amount(perTrial, "needless election") + " a trial");
    } else if (all > 0) {
      say(
          "holds %s in %s"
              .formatted(Format.count(all, "needless election"), trials(result.trials())));
    }
  }

  private void requests() {
    if (!result.hasRequests() || result.workload() == null) {
      return;
    }
    List<String> rates = new ArrayList<>();
    Statistic latencies = result.workload().latencyMs();
    Estimate tail = ClientMeasures.LATENCY_P99.of(outcome);
    addRate(rates, ClientMeasures.WRITES, "write");
    addRate(rates, ClientMeasures.READS, "read");
    if (!rates.isEmpty()) {
      say(
          "serves %s a second%s%s"
              .formatted(
                  Format.list(rates),
                  tail.isKnown() ? ", with a latency of " + time(tail) + " at p99" : "",
                  latencies.unfinished() == 0
                      ? ""
                      : ", and %s of requests fail"
                          .formatted(
                              Format.share((double) latencies.unfinished() / latencies.count()))));
    }
  }

  private void addRate(List<String> rates, Measure rate, String thing) {
    if (rate.of(outcome).value() > 0) {
      rates.add(amount(rate.of(outcome).value(), thing));
    }
  }

  /** Such as "1 write" or "1.5 writes". */
  private static String amount(double value, String noun) {
    String number = Format.number(value);
    return number + " " + noun + (number.equals("1") ? "" : "s");
  }

  private String ofTrials(long count) {
    return count == result.trials() && count > 1
        ? "all " + trials(count)
        : Format.count(count) + " of " + trials(result.trials());
  }

  private static String trials(long count) {
    return Format.count(count, "trial");
  }

  private static String time(Estimate figure) {
    return Format.duration(figure.value());
  }
}
