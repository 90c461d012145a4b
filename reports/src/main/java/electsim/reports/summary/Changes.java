package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Finding;
import electsim.reports.table.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How each result changed, from the first run that has it to each later one, in plain words. */
final class Changes {
  private Changes() {}

  /** Real changes come first. Runs with no result in common are described as one run is. */
  static List<Block> of(Outcomes outcomes) {
    List<Finding> findings = new ArrayList<>();
    List<Finding> unchanged = new ArrayList<>();
    for (List<Outcome> same :
        Outcomes.group(outcomes.all(), outcome -> outcome.result().title()).values()) {
      for (Outcome later : same.subList(1, same.size())) {
        Outcome first = same.get(0);
        Finding finding = Sentences.finding(later.title(), later, describe(first, later));
        (differ(first, later) ? findings : unchanged).add(finding);
      }
    }
    findings.addAll(unchanged);
    return findings.isEmpty() ? Sentences.of(outcomes) : Sentences.bounded(findings);
  }

  private static boolean differ(Outcome first, Outcome later) {
    return Stream.of(Measure.MEDIAN, Measure.TAIL, Measure.UNAVAILABLE)
        .filter(measure -> !Double.isNaN(measure.of(first).value() + measure.of(later).value()))
        .anyMatch(measure -> !measure.of(first).overlaps(measure.of(later)));
  }

  private static String describe(Outcome first, Outcome later) {
    if (first.result().outages() == 0 || later.result().outages() == 0) {
      return " has %s, against %s for %s."
          .formatted(
              Sentences.outages(later.result()), Sentences.outages(first.result()), first.label());
    }
    boolean tails = !Double.isNaN(first.p99().value() + later.p99().value());
    String text =
        ": the median outage "
            + change(first.median(), later.median())
            + (tails ? ", and p99 " + change(first.p99(), later.p99()) : "")
            + ".";
    // Shorter outages are no gain if there are more of them.
    Estimate before = Measure.UNAVAILABLE.of(first);
    Estimate after = Measure.UNAVAILABLE.of(later);
    return new Outcomes(List.of(first, later)).isEventful()
        ? text + " The time unavailable in a trial " + change(before, after) + "."
        : text;
  }

  private static String change(Estimate before, Estimate after) {
    String from = Format.duration(before.value());
    String to = Format.duration(after.value());
    if (from.equals(to)) {
      return "stays " + (after.isKnown() ? "at " + to : "beyond the limit");
    } else if (before.overlaps(after)) {
      return "goes from " + from + " to " + to + ", which is within the noise";
    }
    double ratio = after.value() / before.value();
    String size = ratio > 0 && ratio < Double.POSITIVE_INFINITY ? " (" + factor(ratio) + ")" : "";
    return (ratio < 1 ? "falls" : "rises") + " from " + from + " to " + to + size;
  }

  private static String factor(double ratio) {
    return ratio < 2 ? "by " + Format.share(Math.abs(ratio - 1)) : Format.number(ratio) + " times";
  }
}
