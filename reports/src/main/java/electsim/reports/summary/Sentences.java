package electsim.reports.summary;

import static java.util.Comparator.comparingDouble;

import electsim.reports.chart.Estimate;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Finding;
import electsim.reports.html.Block.Findings;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Subheading;
import electsim.reports.table.Format;
import electsim.reports.table.Tone;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The answer in plain words. */
final class Sentences {
  /** With more results than this, each algorithm gets a sentence on its range instead. */
  private static final int MOST = 16;

  private static final int MOST_GROUPS = 4;

  private Sentences() {}

  static List<Block> of(Outcomes outcomes) {
    Map<String, List<Outcome>> groups = outcomes.groups();

    int size = outcomes.all().size();
    if (size > MOST || groups.size() > MOST_GROUPS || (outcomes.isSwept() && size > MOST / 2)) {
      return ranges(outcomes);
    }
    List<Block> blocks = new ArrayList<>();
    groups.forEach(
        (heading, group) -> {
          List<Finding> findings = new ArrayList<>();
          for (Outcome outcome : group) {
            String subject =
                outcomes.isOneAlgorithm() && size > 1
                    ? heading + " (" + outcome.label() + ")"
                    : outcome.label();
            findings.add(finding(subject, outcome, describe(outcome)));
          }
          Ranking.of(group, outcomes.isOneAlgorithm())
              .forEach(sentence -> findings.add(Finding.plain(sentence)));
          if (!heading.isEmpty() && (size == 1 || !outcomes.isOneAlgorithm())) {
            blocks.add(new Subheading(heading));
          }
          blocks.add(new Findings(findings));
        });
    return blocks;
  }

  static String outages(Result result) {
    return Format.count(result.outages(), "outage")
        + " in "
        + Format.count(result.trials(), "trial");
  }

  static Finding finding(String subject, Outcome outcome, String predicate) {
    return new Finding(subject, predicate, outcome.pen().hex(), Tone.PLAIN);
  }

  private static String describe(Outcome outcome) {
    Result result = outcome.result();
    if (result.capped() > 0 && !Measure.SERVING.of(outcome).isKnown()) {
      return " has no answer: %s stopped at the cap on events."
          .formatted(Format.count(result.capped(), "trial"));
    } else if (result.outages() == 0) {
      return " is never without a leader in "
          + Format.count(result.trials(), "trial")
          + "."
          + extras(outcome);
    } else if (!Measure.SERVING.of(outcome).isKnown()) {
      return " does not recover: %s of its outages never end."
              .formatted(Format.share((double) result.unfinished() / result.outages()))
          + extras(outcome);
    }
    String tail =
        Measure.tail(electsim.scenarios.results.Percentile.P99, Result::servingMs)
                .of(outcome)
                .isKnown()
            ? Format.duration(
                    Measure.tail(electsim.scenarios.results.Percentile.P99, Result::servingMs)
                        .of(outcome)
                        .value())
                + " at p99"
            : result.unfinished() == 0
                ? Format.duration(Measure.max(Result::servingMs).of(outcome).value())
                    + " at the worst of "
                    + result.outages()
                : Format.share((double) result.unfinished() / result.outages())
                    + " of outages never end";
    return " is without a leader for a median of %s, and %s%s."
            .formatted(
                Format.duration(Measure.SERVING.of(outcome).value()),
                tail,
                Phases.of(result).map(Sentences::largestPhase).orElse(""))
        + extras(outcome);
  }

  private static String largestPhase(Phases phases) {
    double largest = Collections.max(phases.partsMs());
    double share = largest / phases.totalMs();
    return "; %s of the time is %s"
        .formatted(
            share > 0.995 ? "nearly all" : Format.share(share),
            Phases.NAMES.get(phases.partsMs().indexOf(largest)));
  }

  private static String extras(Outcome outcome) {
    Result result = outcome.result();
    StringBuilder text = new StringBuilder();
    if (result.violations().splitBrain() > 0) {
      double share = (double) result.violations().splitBrain() / result.trials();
      text.append(" It has two leaders at once in " + Format.share(share) + " of trials.");
    }
    double outagesPerTrial = (double) result.outages() / result.trials();
    if (result.outages() > 0 && !Outcomes.hasOneOutageATrial(result)) {
      text.append(
          outagesPerTrial > 1
              ? " A trial has " + Format.number(outagesPerTrial) + " outages on average."
              : " It has only " + outages(result) + ".");
    }
    double needless = Estimates.mean(result.needlessElections()).value();
    if (needless > 0) {
      double everyMs = Estimates.mean(result.simulatedMs()).value() / needless;
      text.append(" It holds a needless election every " + Format.duration(everyMs) + ".");
    }
    Result.Deadline deadline = result.deadline();
    if (deadline != null && deadline.share() != null) {
      text.append(
          " %s the %s deadline."
              .formatted(
                  deadline.exceeded() == 0
                      ? "None misses"
                      : Format.share(deadline.share()) + " miss",
                  Format.duration(deadline.limitMs())));
    }
    return text + clients(outcome);
  }

  private static String clients(Outcome outcome) {
    String text = "";
    double writes = ClientMeasures.WRITES.of(outcome).value();
    Estimate latency = ClientMeasures.LATENCY_P99.of(outcome);
    if (writes > 0) {
      text =
          " Clients get %s writes a second, and %s."
              .formatted(
                  Format.number(writes),
                  latency.isKnown()
                      ? "wait " + Format.duration(latency.value()) + " at p99"
                      : "over 1% of requests fail");
    }
    Estimate survival = ClientMeasures.SURVIVAL.of(outcome);
    return survival.isKnown()
        ? text + " " + Format.share(survival.value()) + " of sessions survive."
        : text;
  }

  private static List<Block> ranges(Outcomes outcomes) {
    List<Finding> findings = new ArrayList<>();
    Outcomes.group(outcomes.all(), Outcome::label)
        .forEach((label, own) -> findings.add(finding(label, own.get(0), range(own))));
    return bounded(findings);
  }

  private static String range(List<Outcome> own) {
    List<Outcome> ranked =
        own.stream()
            .filter(outcome -> outcome.result().outages() > 0)
            .sorted(comparingDouble(outcome -> Measure.SERVING.of(outcome).value()))
            .toList();
    if (own.size() == 1) {
      return describe(own.get(0));
    } else if (ranked.isEmpty()) {
      return " is never without a leader, in any of its " + own.size() + " cases.";
    }
    Outcome best = ranked.get(0);
    Outcome worst = ranked.get(ranked.size() - 1);
    int calm = own.size() - ranked.size();
    String rest = calm == 0 ? "" : " It has no outage in " + calm + " of " + own.size() + " cases.";
    if (!best.median().isKnown() && ranked.stream().anyMatch(o -> o.result().capped() > 0)) {
      return " has no answer: its trials stopped at the cap on events.";
    } else if (!best.median().isKnown()) {
      return " does not recover from most outages in any case that has them." + rest;
    } else if (ranked.size() == 1) {
      return " has a median outage of " + medianAt(best) + "." + rest;
    }
    String noise = best.median().overlaps(worst.median()) ? ", a difference within the noise" : "";
    return " has a median outage from %s to %s%s.".formatted(medianAt(best), medianAt(worst), noise)
        + rest;
  }

  private static String medianAt(Outcome outcome) {
    Estimate median = Measure.SERVING.of(outcome);
    String time = median.isKnown() ? Format.duration(median.value()) : "beyond the limit";
    return time + " (" + outcome.where() + ")";
  }

  static List<Block> bounded(List<Finding> findings) {
    if (findings.size() <= MOST) {
      return List.of(new Findings(findings));
    }
    return List.of(
        new Findings(findings.subList(0, MOST)),
        new Note("The table has " + (findings.size() - MOST) + " more."));
  }
}
