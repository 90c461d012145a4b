package electsim.scenarios.format;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.MapOf;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import electsim.scenarios.results.Figures;
import electsim.scenarios.results.Identity;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on a figure of the summary, for every result that the label, variant and point select.
 *
 * @param point some or all of the swept paths, with a value each
 */
public record Expectation(
    Origin origin,
    String field,
    @Nullable Double min,
    @Nullable Double max,
    @Nullable String label,
    @Nullable String variant,
    Map<String, JsonNode> point) {

  private static final Key<String> FIELD =
      Key.required("field", Scalars.TEXT, "A figure of a result, such as \"servingMs.p99\".");

  /** A path that leads to milliseconds, and not to a count within a statistic of them. */
  private static final Pattern TIME_FIELD =
      Pattern.compile(".*[a-z]Ms([A-Z.].*)?(?<!\\.count|\\.trials|\\.unfinished)");

  /** Only the field says whether a bound may be a time, so it is read later. */
  private static final Shape<Value> BOUND =
      Scalars.of(Shape.anyOf(Scalars.NUMBER.schema(), Units.TIME.schema()), bound -> bound);

  private static final Key<Value> MIN =
      Key.optional("min", BOUND, "Its least value, which for a time may be such as \"3s\".");
  private static final Key<Value> MAX = Key.optional("max", BOUND, "Its greatest value, likewise.");
  private static final Key<String> LABEL =
      Key.optional("label", Scalars.NAME, "Only for the algorithm with this label.");
  private static final Key<String> VARIANT =
      Key.optional("variant", Scalars.NAME, "Only for this variant.");
  private static final Key<Map<String, Value>> POINT =
      Key.optional("point", new MapOf<>(Scalars.ANY), "Only where swept paths have these values.");

  static final Section<Expectation> SHAPE =
      new Section<>(List.of(FIELD, MIN, MAX, LABEL, VARIANT, POINT), Expectation::read);

  private static Expectation read(Value value) {
    Figures.requireKnown(FIELD.get(value), value.objectAt(FIELD.name()).origin());
    Double min = MIN.find(value).map(bound -> bound(bound, FIELD.get(value))).orElse(null);
    Double max = MAX.find(value).map(bound -> bound(bound, FIELD.get(value))).orElse(null);
    if (min == null && max == null) {
      throw value.error("needs the key \"min\" or \"max\"");
    }
    if (min != null && max != null && min > max) {
      throw value.error("has a min above its max; swap them");
    }
    Map<String, JsonNode> point = new LinkedHashMap<>();
    POINT.find(value).orElse(Map.of()).forEach((path, swept) -> point.put(path, swept.json()));
    return new Expectation(
        value.origin(),
        FIELD.get(value),
        min,
        max,
        LABEL.find(value).orElse(null),
        VARIANT.find(value).orElse(null),
        point);
  }

  private static double bound(Value bound, String field) {
    if (!bound.scalar().isTextual()) {
      return bound.as(Scalars.NUMBER);
    }
    if (!TIME_FIELD.matcher(field).matches()) {
      throw bound.mustBe("a number without quotes or unit, since " + field + " is not a time");
    }
    return Time.toMillis((double) bound.as(Units.TIME));
  }

  public boolean appliesTo(Identity result) {
    return (label == null || label.equals(result.label()))
        && (variant == null || variant.equals(result.variant()))
        && point.entrySet().stream()
            .allMatch(
                wanted -> {
                  JsonNode swept = result.point().get(wanted.getKey());
                  return swept != null && Json.same(swept, wanted.getValue());
                });
  }

  /** Whether a figure is within the bounds. One that is unknown is not. */
  public boolean isMetBy(@Nullable Double figure) {
    return figure != null && (min == null || figure >= min) && (max == null || figure <= max);
  }

  /** Whether {@code availability} judges it, in place of {@code run}. */
  public boolean isOfTheLongRun() {
    return Figures.isOfTheLongRun(field);
  }

  /** Such as "raft: servingMs.p99 is 2310.5, expected at most 2000". */
  public String sentence(Identity result, @Nullable Double figure) {
    return "%s: %s is %s, expected %s".formatted(result.title(), field, spell(figure), bounds());
  }

  /** The bounds in words, such as "at most 2000". */
  public String bounds() {
    if (min != null && max != null) {
      return min.equals(max) ? spell(min) : "from " + spell(min) + " to " + spell(max);
    }
    return min != null ? "at least " + spell(min) : "at most " + spell(max);
  }

  /** A figure without an exponent or needless zeros. */
  public static String spell(@Nullable Double figure) {
    return figure == null
        ? "null"
        : BigDecimal.valueOf(figure).stripTrailingZeros().toPlainString();
  }
}
