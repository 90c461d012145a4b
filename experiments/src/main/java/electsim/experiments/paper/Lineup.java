package electsim.experiments.paper;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.experiments.reproduce.Run;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** All the algorithms of a scenario in one of its set-ups. */
record Lineup(Scenario scenario, List<Entrant> entrants) {
  private static final double LONGEST_LAN_ROUND_TRIP_MS = 10;

  /** One for each variant and sweep point, in their order. */
  static List<Lineup> of(Run run) {
    Map<String, List<Entrant>> bySetUp = new LinkedHashMap<>();
    List<Case> cases = run.scenario().cases();
    for (int i = 0; i < cases.size(); i++) {
      Case subject = cases.get(i);
      bySetUp
          .computeIfAbsent(
              Identity.where(subject.variant(), subject.point()), any -> new ArrayList<>())
          .add(new Entrant(subject, run.summary().results().get(i)));
    }
    return bySetUp.values().stream().map(all -> new Lineup(run.scenario(), all)).toList();
  }

  Entrant get(String label) {
    return entrants.stream()
        .filter(entrant -> entrant.label().equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                BadInput.at(
                    scenario.source(), 0, "this experiment needs the algorithm \"" + label + "\""));
  }

  /** The baseline that every verdict rests on. It is refused unless it is fair. */
  Entrant fair(Family family) {
    return fair(family, family.fair);
  }

  /** Another baseline that verdicts rest on, such as an older release. */
  Entrant fair(Family family, String label) {
    Entrant baseline = get(label);
    EffectiveTimeouts wanted = get(family.optimized).timeouts();
    if (!baseline.timeouts().equals(wanted)) {
      throw BadInput.at(
          scenario.source(),
          0,
          "\"%s\" has the timeouts %s, but \"%s\" has %s; use \"electsim run\" to compare those"
              .formatted(label, baseline.timeouts().text(), family.optimized, wanted.text()));
    }
    return baseline;
  }

  /** For what all the algorithms share. */
  Case shared() {
    return entrants.get(0).subject();
  }

  String variant() {
    return Objects.requireNonNullElse(shared().variant(), "");
  }

  int nodes() {
    return shared().cluster().size();
  }

  double roundTripMs() {
    return Time.toMillis((double) shared().cluster().longestRoundTripNanos());
  }

  double packetShare() {
    return shared().setup().members().get(0).host().packetShare();
  }

  boolean isLan() {
    return roundTripMs() <= LONGEST_LAN_ROUND_TRIP_MS;
  }

  String network() {
    return isLan() ? "on a LAN" : "across regions";
  }

  /** Whether the leader's process dies on a live host. Any other failure is silent. */
  boolean isKilled() {
    return value("/faults/0/type").asText().equals("kill");
  }

  /** What stands at a JSON pointer, once the variant and the sweep have been applied. */
  JsonNode value(String pointer) {
    return scenario.only(shared()).json().at(pointer);
  }
}
