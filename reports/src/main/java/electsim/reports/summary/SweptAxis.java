package electsim.reports.summary;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.chart.Scale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A swept path as an axis: to scale if its values are numbers or times, else evenly spaced. */
final class SweptAxis {
  /** Up to so many values can each have a tick. */
  private static final int FEW = 12;

  private final String path;
  private final int sweptCount;
  private final List<JsonNode> values;
  private final Map<JsonNode, Integer> indexes = new HashMap<>();
  private final List<Double> amounts;
  private final boolean toScale;

  private SweptAxis(String path, int sweptCount, List<JsonNode> values) {
    this.path = path;
    this.sweptCount = sweptCount;
    this.values = values;
    values.forEach(value -> indexes.put(value, indexes.size()));
    amounts = values.stream().map(SweptAxis::amount).toList();
    // A sweep such as 0, 0.001, 0.01, 0.1 suits neither a linear axis nor a logarithmic one.
    boolean farApart = Scale.areFarApart(amounts.stream().mapToDouble(Double::doubleValue));
    toScale =
        !amounts.contains(Double.NaN) && !(amounts.contains(0.0) && farApart && size() <= FEW);
  }

  static SweptAxis of(String path, Outcomes outcomes) {
    List<JsonNode> values =
        outcomes.all().stream()
            .map(outcome -> outcome.point().get(path))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return new SweptAxis(path, values.size(), values);
  }

  private static double amount(JsonNode value) {
    return value.isNumber() ? value.doubleValue() : StoredScenario.millis(value);
  }

  /** With at most so many of its values, from the first to the last. */
  SweptAxis thinned(int most) {
    return new SweptAxis(path, sweptCount, Outcomes.spread(values, most));
  }

  String path() {
    return path;
  }

  int size() {
    return values.size();
  }

  /** The place of an outcome's value in the sweep as written, or -1 if it has none on this axis. */
  int index(Outcome outcome) {
    return indexes.getOrDefault(outcome.point().get(path), -1);
  }

  /** Whether an outcome has the first value, or does not depend on this path. */
  boolean isAtFirst(Outcome outcome) {
    return index(outcome) == 0 || !outcome.point().containsKey(path);
  }

  /** Where an outcome lies on {@link #scale}. */
  double position(Outcome outcome) {
    return toScale ? amounts.get(index(outcome)) : index(outcome);
  }

  Scale scale() {
    if (!toScale) {
      return names();
    }
    Scale scale =
        values.stream().anyMatch(JsonNode::isTextual) ? Scale.time(path) : Scale.number(path);
    return size() <= FEW ? scale.ticking(amounts) : scale;
  }

  Scale names() {
    return Scale.named(path, values.stream().map(Outcome::spell).toList());
  }

  /** Such as "nodes=3". */
  String first() {
    return path + "=" + Outcome.spell(values.get(0));
  }

  /** Says what thinning left out, after a space; empty if nothing. */
  String note() {
    return size() == sweptCount
        ? ""
        : " Shows " + size() + " of the " + sweptCount + " values of " + path + ".";
  }
}
