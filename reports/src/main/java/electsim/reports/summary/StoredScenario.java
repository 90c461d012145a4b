package electsim.reports.summary;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Units;
import electsim.scenarios.results.Result;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What charts read from a summary's scenario. It is not checked, so it may name any plugin. */
record StoredScenario(JsonNode json) {
  /** A time in milliseconds, or NaN for any other value. */
  static double millis(JsonNode value) {
    try {
      return Time.toMillis((double) Units.parseTime("", value.asText()));
    } catch (BadInput notATime) {
      return Double.NaN;
    }
  }

  JsonNode overrides(String variant) {
    return json.path("variants").path(variant);
  }

  /**
   * The one number in which three or more variants differ, apart from their trials. That is how a
   * sweep gives its costly points fewer trials, so it is drawn as a sweep.
   */
  Optional<String> pathSweptByVariants() {
    JsonNode variants = json.path("variants");
    List<Map.Entry<String, JsonNode>> overrides =
        variants
            .valueStream()
            .flatMap(JsonNode::propertyStream)
            .filter(override -> !override.getKey().equals("trials"))
            .toList();
    boolean isSweep =
        variants.size() >= 3
            && variants.valueStream().allMatch(each -> each.size() == (each.has("trials") ? 2 : 1))
            && overrides.stream().allMatch(override -> override.getValue().isNumber())
            && overrides.stream().map(Map.Entry::getKey).distinct().count() == 1
            && overrides.stream().distinct().count() == overrides.size();
    return isSweep ? Optional.of(overrides.get(0).getKey()) : Optional.empty();
  }

  /** When faults first begin, if that is fixed and the result's variant and point leave it so. */
  List<Double> faultTimesMs(Result result) {
    JsonNode overrides = overrides(Objects.requireNonNullElse(result.variant(), ""));
    boolean moved =
        Stream.concat(
                overrides.propertyStream().map(Map.Entry::getKey), result.point().keySet().stream())
            .anyMatch(path -> path.matches("faults(\\.\\d+(\\.at\\b.*)?)?"));
    return json.path("faults")
        .valueStream()
        .map(fault -> millis(fault.path("at")))
        .filter(atMs -> !moved && !atMs.isNaN())
        .distinct()
        .toList();
  }
}
