package electsim.experiments.check;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Case;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.Version;
import electsim.scenarios.run.PortableScenario;
import electsim.scenarios.run.Runner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks each case of a scenario: its cluster, network, hosts, settings and procedure, under faults
 * and writes of the check's own. A case's {@code trials} is its number of schedules.
 */
public final class Checker {
  private static final List<String> UNUSED_KEYS =
      List.of("faults", "workload", "duration", "deadline", "stopWhenRecovered", "procedureEvery");

  private final Scenario scenario;
  private final Runner runner;

  private Checker(Scenario scenario, Runner runner) {
    this.scenario = scenario;
    this.runner = runner;
  }

  /** Runs a check on the runner's workers, and tells it of the progress. */
  public static CheckReport check(Scenario scenario, Runner runner) {
    Checker checker = new Checker(scenario, runner);
    return checker.report(checker.search());
  }

  /** Variants often differ only in their faults. Just the first of such cases is searched. */
  private List<Search> search() {
    PortableScenario portable = new PortableScenario(scenario);
    Map<JsonNode, Search> byCluster = new LinkedHashMap<>();
    for (int index = 0; index < scenario.cases().size(); index++) {
      Case subject = scenario.cases().get(index);
      JsonNode cluster = scenario.only(subject).json().without(UNUSED_KEYS);
      if (byCluster.containsKey(cluster)) {
        runner.progress().accept(subject.trials());
      } else {
        byCluster.put(cluster, Search.run(portable, index, runner));
      }
    }
    return List.copyOf(byCluster.values());
  }

  private CheckReport report(List<Search> searches) {
    Search gravest =
        searches.stream()
            .filter(search -> search.failures().stream().anyMatch(Failure::isFatal))
            .min(Comparator.comparing(search -> search.failures().get(0)))
            .orElse(null);
    List<CheckResult> results = new ArrayList<>();
    for (Search search : searches) {
      List<Finding> findings = new ArrayList<>();
      for (Failure failure : search.failures()) {
        String file =
            search.equals(gravest) && findings.isEmpty()
                ? CheckReport.COUNTEREXAMPLE
                : CheckReport.MORE + "/" + (results.size() + 1) + "-" + failure.key() + ".json";
        findings.add(finding(search, failure, file));
      }
      Case subject = search.testbed().subject();
      results.add(
          new CheckResult(
              subject.label(),
              subject.type(),
              subject.variant(),
              subject.point(),
              search.schedules(),
              search.changingMembers(),
              search.capped(),
              search.caps(),
              findings));
    }
    return new CheckReport(Version.FORMAT, results);
  }

  /**
   * The explanation comes from the scenario as it will be written, which proves that it replays.
   */
  private Finding finding(Search search, Failure failure, String file) {
    Schedule schedule = search.shrink(failure);
    Draft draft = search.testbed().write(schedule);
    String explanation = Explanation.of(search.testbed(), schedule, failure);
    Scenario counterexample =
        draft
            .with("name", failure.title() + " in " + search.testbed().subject().title())
            .with("description", explanation)
            .check();
    return new Finding(
        failure,
        search.count(failure),
        schedule.faults().size(),
        explanation,
        file,
        counterexample.json());
  }
}
