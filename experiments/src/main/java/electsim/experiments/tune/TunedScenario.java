package electsim.experiments.tune;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Setting;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.scenarios.format.FaultFormat;
import electsim.scenarios.format.SettingFormat;
import electsim.scenarios.input.Json;
import java.util.List;

/** Writes a recommendation as a scenario with which {@code run} can check it. */
final class TunedScenario {
  /** The variant in which the leader never fails. */
  static final String QUIET = "background only";

  /** {@code run} skips nothing, so it follows an observation that did only this far. */
  private static final long LONG_NANOS = 72 * Time.HOUR;

  private TunedScenario() {}

  /** It has a variant for each loss, and one that is as long as the observation was. */
  static JsonNode of(
      Problem problem, Candidate chosen, List<Loss> losses, Observation observation) {
    ObjectNode scenario = problem.alone().json().deepCopy();
    ObjectNode algorithm = (ObjectNode) scenario.path("algorithms").path(0);
    for (Setting<?> setting : problem.subject().algorithm().settings()) {
      Object value = chosen.changes().get(setting.name());
      if (value != null) {
        algorithm.set(setting.name(), SettingFormat.write(setting, value));
      }
    }
    for (JsonNode node : scenario.path("nodes")) {
      if (node.path("settings") instanceof ObjectNode own) {
        own.remove(chosen.changes().keySet());
      }
    }
    scenario.put("start", "stable").remove(List.of("description", "stopWhenRecovered"));
    Background background = problem.background();
    ObjectNode variants = Json.object();
    for (Loss loss : losses) {
      variants.set(loss.name(), overrides(background.with(loss, chosen.timeoutNanos())));
    }
    Setup calm = background.quiet(chosen.timeoutNanos());
    ObjectNode quiet = overrides(calm);
    double nanos =
        Math.min(observation.exposureNanos(), Math.max(observation.simulatedNanos(), LONG_NANOS));
    long trials = (long) Math.ceil(nanos / calm.durationNanos());
    scenario.setAll(quiet.deepCopy());
    variants.set(QUIET, quiet.put("trials", trials));
    return scenario.set("variants", variants);
  }

  private static ObjectNode overrides(Setup setup) {
    return Json.object()
        .put("duration", Time.format(setup.durationNanos()))
        .set("faults", FaultFormat.write(setup.faults()));
  }
}
