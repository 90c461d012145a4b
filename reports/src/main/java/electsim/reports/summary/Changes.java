package electsim.reports.summary;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Finding;
import electsim.reports.html.Block.Findings;
import electsim.reports.table.Format;
import electsim.scenarios.Scenario;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How each result changed, from the first run that has it to each later one, in plain words. */
final class Changes {
  private static final int MOST_NAMED = 6;

  private Changes() {}

  /**
   * The gravest changes come first. Runs with no result in common are described as one run is.
   *
   * @param scenarios those of the runs whose expectations can be judged here, by the same names
   */
  static List<Block> of(
      Outcomes outcomes, Map<String, Summary> runs, Map<String, Scenario> scenarios) {
    Map<List<String>, List<Verdict>> verdicts = verdicts(runs, scenarios);
    List<Change> changes = new ArrayList<>();
    for (List<Outcome> same : Outcomes.group(outcomes.all(), Changes::title).values()) {
      for (Outcome later : same.subList(1, same.size())) {
        changes.add(
            new Change(
                same.get(0),
                later,
                o -> verdicts.getOrDefault(List.of(o.run(), title(o)), List.of())));
      }
    }
    changes.sort(Change.GRAVEST_FIRST);
    List<Block> blocks =
        new ArrayList<>(
            changes.isEmpty()
                ? Sentences.of(outcomes)
                : Sentences.bounded(changes.stream().map(Change::finding).toList()));
    List<Finding> unmatched = unmatched(outcomes, List.copyOf(runs.keySet()));
    if (!unmatched.isEmpty()) {
      blocks.add(new Findings(unmatched));
    }
    return blocks;
  }

  /** By the name of the run and the title of the result. */
  private static Map<List<String>, List<Verdict>> verdicts(
      Map<String, Summary> runs, Map<String, Scenario> scenarios) {
    Map<List<String>, List<Verdict>> verdicts = new HashMap<>();
    runs.forEach(
        (run, summary) -> {
          Scenario scenario = scenarios.get(run);
          for (Verdict verdict :
              scenario == null ? List.<Verdict>of() : scenario.verdicts(summary)) {
            verdicts
                .computeIfAbsent(List.of(run, verdict.result().title()), key -> new ArrayList<>())
                .add(verdict);
          }
        });
    return verdicts;
  }

  /** What each later run adds to the first, and what it lacks. */
  private static List<Finding> unmatched(Outcomes outcomes, List<String> runs) {
    Map<String, List<Outcome>> byRun = Outcomes.group(outcomes.all(), Outcome::run);
    List<Outcome> first = byRun.getOrDefault(runs.get(0), List.of());
    List<Finding> findings = new ArrayList<>();
    for (String run : runs.subList(1, runs.size())) {
      List<Outcome> later = byRun.getOrDefault(run, List.of());
      addOnlyIn(later, first, "Added in " + run, findings);
      addOnlyIn(first, later, "Removed in " + run, findings);
    }
    return findings;
  }

  /** An algorithm that the others lack altogether is named once, not case by case. */
  private static void addOnlyIn(
      List<Outcome> own, List<Outcome> others, String subject, List<Finding> findings) {
    Set<String> titles = others.stream().map(Changes::title).collect(Collectors.toSet());
    Set<String> labels = others.stream().map(o -> o.result().label()).collect(Collectors.toSet());
    List<String> names =
        own.stream()
            .filter(outcome -> !titles.contains(title(outcome)))
            .map(o -> labels.contains(o.result().label()) ? title(o) : o.result().label())
            .distinct()
            .collect(Collectors.toCollection(ArrayList::new));
    if (names.size() > MOST_NAMED) {
      String rest = Format.count(names.size() - MOST_NAMED + 1) + " more";
      names.subList(MOST_NAMED - 1, names.size()).clear();
      names.add(rest);
    }
    if (!names.isEmpty()) {
      findings.add(Finding.plain(subject + ": " + Format.list(names) + "."));
    }
  }

  private static String title(Outcome outcome) {
    return outcome.result().title();
  }
}
