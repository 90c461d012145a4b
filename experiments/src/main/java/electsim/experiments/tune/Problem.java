package electsim.experiments.tune;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Protocol;
import electsim.core.api.Tuning;
import electsim.core.model.Effect;
import electsim.core.model.Time;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.format.FaultFormat;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Cases that need one recommendation between them, because they differ only in how the leader is
 * lost.
 *
 * @param alone the first of them, as a scenario of its own
 * @param writesAssumed whether writes were added to it, without which a disk's stalls go unfelt
 */
record Problem(
    String title,
    Scenario alone,
    Tuning tuning,
    Background background,
    List<Loss> losses,
    boolean writesAssumed,
    boolean hadProcedure) {
  static final int ASSUMED_WRITES_PER_SECOND = 10;
  private static final int MAX_CASES = 500;

  /** The problems of those algorithms that can be tuned. */
  static List<Problem> all(Scenario scenario) {
    if (scenario.cases().size() > MAX_CASES) {
      throw BadInput.at(
          scenario.source(),
          0,
          "tune takes at most " + MAX_CASES + " cases; pin a swept value with --set");
    }
    if (scenario.cases().stream()
        .flatMap(each -> each.setup().faults().stream())
        .anyMatch(fault -> fault.effect() instanceof Effect.Heal)) {
      throw BadInput.at(
          scenario.source(),
          0,
          "tune repeats each fault by itself; give a \"for\" to those that \"heal\" ends, and remove it");
    }
    Map<JsonNode, List<Case>> groups = new LinkedHashMap<>();
    for (Case each : scenario.cases()) {
      if (each.algorithm().tuning().isPresent()) {
        ObjectNode rest = withoutProcedure(scenario, each).json().deepCopy();
        rest.set("faults", FaultFormat.write(new Background(each.setup()).faults()));
        rest.remove(List.of("name", "description", "deadline", "trials"));
        groups.computeIfAbsent(rest, any -> new ArrayList<>()).add(each);
      }
    }
    return groups.values().stream().map(cases -> of(scenario, cases)).toList();
  }

  private static Problem of(Scenario scenario, List<Case> cases) {
    Case first = cases.get(0);
    Scenario alone = withoutProcedure(scenario, first);
    boolean idle =
        !alone.json().has("workload") && new Background(first.setup()).hasStallingDisks();
    if (idle) {
      alone = alone.with("workload", Map.of("writesPerSecond", ASSUMED_WRITES_PER_SECOND));
    }
    Map<JsonNode, Loss> losses = new LinkedHashMap<>();
    for (Case each : cases) {
      Loss loss = Loss.of(Identity.where(each.variant(), each.point()), each.setup());
      losses.putIfAbsent(FaultFormat.write(loss.faults()), loss);
    }
    return new Problem(
        title(scenario, cases),
        alone,
        first.algorithm().tuning().orElseThrow(),
        new Background(alone.cases().get(0).setup()),
        List.copyOf(losses.values()),
        idle,
        cases.stream().anyMatch(each -> !each.setup().procedure().isEmpty()));
  }

  /** An operator's steps would pass for the failures, or the background, that are tuned against. */
  private static Scenario withoutProcedure(Scenario scenario, Case subject) {
    return scenario
        .only(subject)
        .edit()
        .with("procedure", null)
        .with("procedureEvery", null)
        .check();
  }

  /** The label, and whatever sets these cases apart from the algorithm's others. */
  private static String title(Scenario scenario, List<Case> cases) {
    Case first = cases.get(0);
    Map<String, JsonNode> point = new LinkedHashMap<>(first.point());
    cases.forEach(each -> point.entrySet().retainAll(each.point().entrySet()));
    List<String> variants = variants(cases);
    boolean everyVariant = variants.equals(variants(scenario.cases()));
    String where = Identity.where(everyVariant ? null : String.join(", ", variants), point);
    return where.isEmpty() ? first.label() : first.label() + " (" + where + ")";
  }

  private static List<String> variants(List<Case> cases) {
    return cases.stream().map(each -> String.valueOf(each.variant())).distinct().toList();
  }

  Case subject() {
    return alone.cases().get(0);
  }

  Candidate present() {
    return new Candidate(tuning.timeoutNanos(subject().settings()), Map.of());
  }

  /** The middle value of each dial. */
  List<Integer> usualDials() {
    return tuning.dials().stream().map(d -> d.values().get(d.values().size() / 2)).toList();
  }

  /** The candidates for one position of the dials, by rising timeout, 1% to 2.5% apart. */
  List<Candidate> candidates(List<Integer> dials) {
    Map<Long, Candidate> byTimeout = new TreeMap<>();
    for (long nanos = tuning.shortestNanos();
        nanos <= tuning.longestNanos();
        nanos += step(nanos)) {
      Map<String, Object> changes = tuning.settings(subject().settings(), nanos, dials);
      long timeoutNanos = tuning.timeoutNanos(subject().settings().with(changes));
      byTimeout.putIfAbsent(timeoutNanos, new Candidate(timeoutNanos, changes));
    }
    return List.copyOf(byTimeout.values());
  }

  /**
   * The candidates from a floor up that are longer than the round trip, and that the algorithm
   * would not warn of. If none is, the longest stands alone.
   */
  List<Candidate> advisable(List<Integer> dials, long floorNanos) {
    List<Candidate> all = candidates(dials);
    Candidate longest = all.get(all.size() - 1);
    long leastNanos = Math.max(floorNanos, subject().cluster().longestRoundTripNanos() + 1);
    List<Candidate> advisable =
        all.stream()
            .dropWhile(each -> each.timeoutNanos() < leastNanos || isWarnedOf(each, longest))
            .toList();
    return advisable.isEmpty() ? List.of(longest) : advisable;
  }

  /** Whether the present settings draw a warning that a longer timeout would not. */
  boolean isPresentWarnedOf() {
    List<Candidate> all = candidates(usualDials());
    return isWarnedOf(present(), all.get(all.size() - 1));
  }

  /** Warnings are counted and not compared, since their words may hold the settings' values. */
  private boolean isWarnedOf(Candidate candidate, Candidate longest) {
    return protocol(candidate).warnings().size() > protocol(longest).warnings().size();
  }

  Protocol protocol(Candidate candidate) {
    return candidate.protocol(subject(), subject().setup());
  }

  /** From one round number to the next: 100, 102 to 200, 205 to 500, 510 to 1000. */
  private static long step(long nanos) {
    long unit = Time.MILLISECOND;
    while (nanos >= 1000 * unit) {
      unit *= 10;
    }
    long digits = nanos / unit;
    return unit * (digits < 100 ? 1 : digits < 200 ? 2 : digits < 500 ? 5 : 10);
  }
}
