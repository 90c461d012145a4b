package electsim.reports.summary;

import static java.util.Comparator.comparingDouble;

import electsim.reports.table.Format;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** What one algorithm's many results say: how far each figure ranges over them, gravest first. */
final class Ranges {
  private static final int MOST_NAMED = 3;

  private final Outcomes own;
  private final Map<String, List<Outcome>> casesByVariant;
  private final int cases;
  private final List<String> predicates = new ArrayList<>();

  private Ranges(List<Outcome> all) {
    this.own = new Outcomes(all.stream().filter(each -> !Answer.isUnanswered(each)).toList());
    this.casesByVariant = Outcomes.group(all, Outcome::variant);
    this.cases = all.size();
  }

  /** The sentences, less the first one's subject. */
  static String of(List<Outcome> all) {
    Ranges ranges = new Ranges(all);
    ranges.some("is unsafe", all.stream().filter(o -> o.result().violations().any()).toList());
    ranges.some(
        "has no answer, as trials stopped at a cap,",
        all.stream().filter(Answer::isUnanswered).toList());
    ranges.figures();
    return Answer.join(ranges.predicates);
  }

  private void figures() {
    Outcomes loaded = own.where(Result::hasRequests);
    some("gets stuck", own.where(r -> r.procedure() != null && r.procedure().stuck() > 0).all());
    some("leaves clients without service to the very end", endless(Measure.MEDIAN, loaded));
    range("leaves clients without service for %s in the median trial", Measure.MEDIAN, loaded);
    rangeIfNotable("takes a median of %s for the procedure", Measure.PROCEDURE, own);
    range("keeps %s of its clients' sessions", ClientMeasures.SURVIVAL, own);
    some("does not recover from most outages", endless(Measure.SERVING, own));
    if (loaded.all().isEmpty() || Measure.SERVING.across(own.all()) == Difference.DIFFERS) {
      range("has a median outage of %s", Measure.SERVING, own);
    }
    some("always has a leader", own.where(r -> r.outages() == 0 && !r.violations().any()).all());
    if (own.any(result -> result.outages() > 0 && !Outcomes.hasOneOutageATrial(result))) {
      range("is unavailable for a mean of %s a trial", Measure.UNAVAILABLE, own);
    }
    if (ClientMeasures.LATE_TRIALS.appliesIn(loaded)) {
      range("misses the deadline in %s of trials", ClientMeasures.LATE_TRIALS, loaded);
    } else {
      range("misses the deadline in %s of outages", Measure.LATE_OUTAGES, own);
    }
    some(
        "holds needless elections",
        own.where(r -> Estimates.mean(r.needlessElections()).value() > 0).all());
    rangeIfNotable("serves %s writes a second", ClientMeasures.WRITES, loaded);
    rangeIfNotable("has a latency of %s at p99", ClientMeasures.LATENCY_P99, loaded);
  }

  private static List<Outcome> endless(Measure measure, Outcomes among) {
    return among.all().stream().filter(o -> Double.isInfinite(measure.of(o).value())).toList();
  }

  private void some(String predicate, List<Outcome> those) {
    if (those.size() == cases) {
      predicates.add(predicate + " in all " + Format.count(cases) + " cases");
    } else if (!those.isEmpty()) {
      List<String> names = names(those);
      predicates.add(
          "%s in %s of %s cases%s"
              .formatted(
                  predicate,
                  Format.count(those.size()),
                  Format.count(cases),
                  names.size() > MOST_NAMED ? "" : " (" + String.join("; ", names) + ")"));
    }
  }

  /** A variant stands for its cases if all of them are meant. */
  private List<String> names(List<Outcome> those) {
    List<String> names = new ArrayList<>();
    Outcomes.group(those, Outcome::variant)
        .forEach(
            (variant, meant) -> {
              if (meant.size() == casesByVariant.getOrDefault(variant, List.of()).size()) {
                names.add(variant);
              } else {
                meant.forEach(outcome -> names.add(outcome.where()));
              }
            });
    return names;
  }

  /** For a lesser figure, which is worth a sentence only if it differs, or may by far. */
  private void rangeIfNotable(String template, Measure measure, Outcomes among) {
    DoubleSummaryStatistics values =
        among.all().stream()
            .mapToDouble(outcome -> measure.of(outcome).value())
            .filter(Double::isFinite)
            .summaryStatistics();
    if (values.getMax() > 2 * values.getMin()
        || measure.across(among.all()) == Difference.DIFFERS) {
      range(template, measure, among);
    }
  }

  private void range(String template, Measure measure, Outcomes among) {
    List<Outcome> ranked =
        among.all().stream()
            .filter(outcome -> measure.of(outcome).isKnown())
            .sorted(comparingDouble(outcome -> measure.of(outcome).value()))
            .toList();
    if (ranked.isEmpty()) {
      return;
    }
    Outcome least = ranked.get(0);
    Outcome most = ranked.get(ranked.size() - 1);
    String low = measure.format(least);
    String high = measure.format(most);
    if (ranked.size() == 1) {
      predicates.add(template.formatted(low + " (" + least.where() + ")"));
    } else if (low.equals(high)) {
      predicates.add(template.formatted(low));
    } else {
      String span = "%s (%s) to %s (%s)".formatted(low, least.where(), high, most.where());
      predicates.add(template.formatted(span) + measure.across(ranked).caveat(measure));
    }
  }
}
