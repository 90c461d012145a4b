package electsim.scenarios.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Tagged;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.List;
import java.util.Map;

/** A random time: a constant, or an object with a type. */
public final class DistributionFormat implements Shape<Distribution> {
  public static final Shape<Distribution> SHAPE = new DistributionFormat();

  /** The name under which the schema defines a distribution once, for all its uses. */
  static final String DEFINITION = "distribution";

  private static final int MAX_SAMPLES = 1_000_000;
  private static final Key<Long> MIN = Key.required("min", Units.TIME, "The shortest time.");
  private static final Key<Long> MAX = Key.required("max", Units.TIME, "The longest time.");
  private static final Key<Long> STEP =
      Key.optional("step", Units.TIME, "Draws only min, min + step and so on.");
  private static final Key<Long> MEAN = Key.required("mean", Units.TIME, "The mean.");
  private static final Key<Long> MEAN_GAP =
      Key.required("mean", Units.MEAN_TIME, "The mean, of up to 100 years.");
  private static final Key<Long> SD = Key.required("sd", Units.TIME, "The standard deviation.");
  private static final Key<Long> MEDIAN = Key.required("median", Units.TIME, "The median.");
  private static final Key<Long> P99 = Key.required("p99", Units.TIME, "The 99th percentile.");
  private static final Key<Double> TAIL =
      Key.required("shape", Scalars.NUMBER, "The lower the shape, the heavier the tail.");
  private static final Key<List<Long>> SAMPLES =
      Key.required("samples", new ListOf<>(Units.TIME, 1, MAX_SAMPLES), "The times to draw from.");
  private static final Key<List<Double>> WEIGHTS =
      Key.optional(
          "weights", new ListOf<>(Scalars.NUMBER, 1, MAX_SAMPLES), "How likely each sample is.");

  private static final Tagged<Distribution> OBJECT =
      new Tagged<Distribution>()
          .type(
              "uniform",
              "Every time between two is equally likely.",
              List.of(MIN, MAX, STEP),
              v -> new Distribution.Uniform(MIN.get(v), MAX.get(v), STEP.find(v).orElse(0L)))
          .type(
              "normal",
              "A bell curve. A negative draw counts as zero.",
              List.of(MEAN, SD),
              v -> new Distribution.Normal(MEAN.get(v), SD.get(v)))
          .type(
              "lognormal",
              "A skewed curve, usual for latencies.",
              List.of(MEDIAN, P99),
              v -> new Distribution.Lognormal(MEDIAN.get(v), P99.get(v)))
          .type(
              "exponential",
              "The gaps between independent events.",
              List.of(MEAN_GAP),
              v -> new Distribution.Exponential(MEAN_GAP.get(v)))
          .type(
              "pareto",
              "A heavy tail.",
              List.of(MIN, TAIL),
              v -> new Distribution.Pareto(MIN.get(v), TAIL.get(v)))
          .type(
              "empirical",
              "One of the given times.",
              List.of(SAMPLES, WEIGHTS),
              v -> new Distribution.Empirical(SAMPLES.get(v), WEIGHTS.find(v).orElse(List.of())));

  private DistributionFormat() {}

  @Override
  public Distribution read(Value value) {
    return value.isObject() ? OBJECT.read(value) : Distribution.constant(Units.TIME.read(value));
  }

  @Override
  public Value change(Value value, String path, Change change) {
    Value object = value.isObject() ? value : Value.object(value.origin(), Map.of());
    return OBJECT.change(object, path, change);
  }

  @Override
  public ObjectNode schema() {
    return Json.object().put("$ref", "#/$defs/" + DEFINITION);
  }

  static ObjectNode definition() {
    return Shape.anyOf(Units.TIME.schema(), OBJECT.schema());
  }

  /** Spells a distribution as a scenario would. */
  public static JsonNode write(Distribution distribution) {
    ObjectNode json = Json.object();
    if (distribution instanceof Distribution.Uniform uniform) {
      json.put(Tagged.TYPE, "uniform");
      put(json, MIN, uniform.minNanos());
      put(json, MAX, uniform.maxNanos());
      if (uniform.stepNanos() > 0) {
        put(json, STEP, uniform.stepNanos());
      }
    } else if (distribution instanceof Distribution.Normal normal) {
      json.put(Tagged.TYPE, "normal");
      put(json, MEAN, normal.meanNanos());
      put(json, SD, normal.sdNanos());
    } else if (distribution instanceof Distribution.Lognormal lognormal) {
      json.put(Tagged.TYPE, "lognormal");
      put(json, MEDIAN, lognormal.medianNanos());
      put(json, P99, lognormal.p99Nanos());
    } else if (distribution instanceof Distribution.Exponential exponential) {
      json.put(Tagged.TYPE, "exponential");
      put(json, MEAN, exponential.meanNanos());
    } else if (distribution instanceof Distribution.Pareto pareto) {
      json.put(Tagged.TYPE, "pareto");
      put(json, MIN, pareto.minNanos());
      json.put(TAIL.name(), pareto.shape());
    } else if (distribution instanceof Distribution.Empirical empirical) {
      json.put(Tagged.TYPE, "empirical");
      empirical.samplesNanos().stream()
          .map(Time::format)
          .forEach(json.putArray(SAMPLES.name())::add);
      empirical.weights().forEach(weight -> json.withArrayProperty(WEIGHTS.name()).add(weight));
    } else {
      return json.textNode(Time.format(((Distribution.Constant) distribution).nanos()));
    }
    return json;
  }

  private static void put(ObjectNode json, Key<Long> key, long nanos) {
    json.put(key.name(), Time.format(nanos));
  }
}
