package electsim.reports.summary;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.chart.Scale;
import java.util.List;
import java.util.Objects;

/** A swept path as an axis: to scale if its values are numbers or times, else evenly spaced. */
final class SweptAxis {
  private final String path;
  private final List<JsonNode> values;
  private final List<Double> amounts;

  SweptAxis(String path, Outcomes outcomes) {
    this.path = path;
    this.values =
        outcomes.all().stream()
            .map(outcome -> outcome.point().get(path))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    this.amounts = values.stream().map(SweptAxis::amount).toList();
  }

  private static double amount(JsonNode value) {
    return value.isNumber() ? value.doubleValue() : StoredScenario.millis(value);
  }

  String path() {
    return path;
  }

  int size() {
    return values.size();
  }

  /** The place of an outcome's value in the sweep as written, or -1 if it has none. */
  int index(Outcome outcome) {
    JsonNode value = outcome.point().get(path);
    return value == null ? -1 : values.indexOf(value);
  }

  /** Where an outcome lies on {@link #scale}. */
  double position(Outcome outcome) {
    return isToScale() ? amounts.get(index(outcome)) : index(outcome);
  }

  Scale scale() {
    if (!isToScale()) {
      return names();
    }
    boolean times = values.stream().anyMatch(JsonNode::isTextual);
    return (times ? Scale.time(path) : Scale.number(path)).ticking(amounts);
  }

  Scale names() {
    return Scale.named(path, values.stream().map(Outcome::spell).toList());
  }

  /** Such as "nodes=3". */
  String first() {
    return path + "=" + Outcome.spell(values.get(0));
  }

  /** A sweep such as 0, 0.001, 0.01, 0.1 suits neither a linear axis nor a logarithmic one. */
  private boolean isToScale() {
    boolean farApart = Scale.areFarApart(amounts.stream().mapToDouble(Double::doubleValue));
    return !amounts.contains(Double.NaN) && !(amounts.contains(0.0) && farApart && size() <= 12);
  }
}
