package electsim.reports.summary;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The results that one report shows, and the ways in which it groups them. */
record Outcomes(List<Outcome> all) {
  static Outcomes of(Summary summary) {
    return new Outcomes(read(summary, palette(List.of(summary)), "", 0));
  }

  /** Puts each result beside those of the other runs that it is to be compared with. */
  static Outcomes comparing(Map<String, Summary> runs) {
    Palette palette = palette(List.copyOf(runs.values()));
    List<Outcome> all = new ArrayList<>();
    int index = 0;
    for (Map.Entry<String, Summary> run : runs.entrySet()) {
      all.addAll(read(run.getValue(), palette, run.getKey(), index++));
    }
    List<Outcome> sorted = new ArrayList<>();
    for (List<Outcome> place : group(all, Outcome::where).values()) {
      group(place, outcome -> outcome.result().label()).values().forEach(sorted::addAll);
    }
    return new Outcomes(sorted);
  }

  private static Palette palette(List<Summary> summaries) {
    Map<String, String> types = new LinkedHashMap<>();
    summaries.forEach(
        summary -> summary.results().forEach(r -> types.putIfAbsent(r.label(), r.type())));
    return new Palette(types);
  }

  private static List<Outcome> read(Summary summary, Palette palette, String run, int index) {
    StoredScenario scenario = new StoredScenario(summary.scenario());
    Optional<String> axis = scenario.pathSweptByVariants();
    List<Outcome> outcomes = new ArrayList<>();
    for (Result result : summary.results()) {
      Pen pen = palette.pen(result.label());
      String variant = requireNonNullElse(result.variant(), "");
      Map<String, JsonNode> point = result.point();
      if (axis.isPresent() && point.isEmpty()) {
        point = Map.of(axis.get(), scenario.overrides(variant).path(axis.get()));
        variant = "";
      }
      outcomes.add(
          new Outcome(
              run.isEmpty() ? result.label() : result.label() + ", " + run,
              run,
              variant,
              point,
              pen.dashed(pen.dash() + index),
              scenario.faultTimesMs(result),
              result));
    }
    return outcomes;
  }

  /** Groups in the order of their first members. */
  static Map<String, List<Outcome>> group(List<Outcome> outcomes, Function<Outcome, String> key) {
    return outcomes.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
  }

  /**
   * The results that are to be compared with one another, under headings: the algorithms at each
   * variant and point or, with only one algorithm, its variants and points, which then label it.
   */
  Map<String, List<Outcome>> groups() {
    if (!isOneAlgorithm() || all.size() == 1) {
      return group(all, Outcome::where);
    }
    return Map.of(
        all.get(0).label(),
        all.stream().map(outcome -> outcome.labelled(outcome.where())).toList());
  }

  boolean isOneAlgorithm() {
    return all.stream().map(Outcome::label).distinct().count() == 1;
  }

  Outcomes where(Predicate<Result> wanted) {
    return new Outcomes(all.stream().filter(outcome -> wanted.test(outcome.result())).toList());
  }

  Outcomes first(int count) {
    return new Outcomes(all.subList(0, Math.min(count, all.size())));
  }

  boolean any(Predicate<Result> wanted) {
    return all.stream().map(Outcome::result).anyMatch(wanted);
  }

  /** What to call each result's {@link Outcome#headline}. */
  String headlineTitle() {
    Outcomes loaded = where(Result::hasRequests);
    if (loaded.all.isEmpty()) {
      return "Time without a serving leader";
    }
    boolean writes = loaded.all.size() == all.size() && all.stream().allMatch(Outcome::hasWrites);
    return writes ? "Time without a successful write" : "Time without service";
  }

  /** Those that any result's scenario asked for, beside the median and p99. */
  List<Percentile> furtherPercentiles() {
    return all.stream()
        .flatMap(outcome -> outcome.headline().ci95().further().keySet().stream())
        .flatMap(key -> Percentile.ofKey(key).stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether there is more to tell than one outage a trial. */
  boolean isEventful() {
    return any(result -> !hasOneOutageATrial(result) || result.violations().any());
  }

  /** Give or take the odd second outage, or fault that found no leader. */
  static boolean hasOneOutageATrial(Result result) {
    return Math.abs((double) result.outages() / result.trials() - 1) <= 0.1;
  }

  boolean isSwept() {
    return all.stream().anyMatch(outcome -> !outcome.point().isEmpty());
  }

  /** At most {@code most} results: all those of some variants and points, from first to last. */
  Outcomes sample(int most) {
    List<List<Outcome>> places = List.copyOf(group(all, Outcome::where).values());
    int largest = places.stream().mapToInt(List::size).max().orElse(1);
    return all.size() <= most
        ? this
        : new Outcomes(
            spread(places, Math.max(1, most / largest)).stream()
                .flatMap(List::stream)
                .limit(most)
                .toList());
  }

  /** At most {@code most} items, evenly spread from the first to the last. */
  static <T> List<T> spread(List<T> items, int most) {
    if (items.size() <= most) {
      return items;
    }
    return IntStream.range(0, most)
        .mapToObj(i -> items.get(i * (items.size() - 1) / Math.max(1, most - 1)))
        .toList();
  }
}
