package electsim.reports.summary;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.chart.Estimate;
import electsim.reports.chart.Pen;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A result as a report names and colours it.
 *
 * @param label the algorithm's, and the folder's if several are compared
 * @param run the folder's name if several are compared, and otherwise empty
 * @param variant empty if there is none
 * @param faultTimesMs when its faults first begin, as far as that is fixed
 */
record Outcome(
    String label,
    String run,
    String variant,
    Map<String, JsonNode> point,
    Pen pen,
    List<Double> faultTimesMs,
    Result result) {
  /** Such as "killed, nodes=5"; empty with neither a variant nor a sweep. */
  String where() {
    List<String> parts = new ArrayList<>();
    if (!variant.isEmpty()) {
      parts.add(variant);
    }
    point.forEach(
        (path, value) ->
            parts.add(path.replaceFirst("^algorithms\\.(?=\\D)", "") + "=" + spell(value)));
    return String.join(", ", parts);
  }

  /** Such as "raft (killed, nodes=5)". */
  String title() {
    return where().isEmpty() ? label : label + " (" + where() + ")";
  }

  Outcome labelled(String other) {
    return new Outcome(other, run, variant, point, pen, faultTimesMs, result);
  }

  /** The {@linkplain Result#headline time without service}. Its count is 0 if there was none. */
  Statistic headline() {
    return result.headline();
  }

  boolean hasWrites() {
    return result.workload() != null && result.workload().writeLatencyMs().count() > 0;
  }

  Estimate median() {
    return Measure.MEDIAN.of(this);
  }

  /** NaN if there are too few values to have one. */
  Estimate p99() {
    return Measure.TAIL.of(this);
  }

  /** A swept value, with a distribution in words. */
  static String spell(JsonNode value) {
    if (value.path("type").asText().equals("uniform") && value.size() == 3) {
      return value.path("min").asText() + " to " + value.path("max").asText();
    } else if (value.isObject()) {
      return value.properties().stream()
          .map(
              field ->
                  (field.getKey().equals("type") ? "" : field.getKey() + " ")
                      + spell(field.getValue()))
          .collect(Collectors.joining(" "));
    }
    return Json.plain(value);
  }
}
