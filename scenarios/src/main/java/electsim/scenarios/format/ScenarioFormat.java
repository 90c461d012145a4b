package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Algorithm;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.MapOf;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import electsim.scenarios.input.Tagged;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A whole scenario, for a given set of algorithms. */
public final class ScenarioFormat {
  public static final int MAX_POINTS = 10_000;
  public static final int MAX_CASES = 30_000;
  public static final long MAX_TRIALS = 1_000_000_000;

  private static final Key<String> SCHEMA =
      Key.optional("$schema", Scalars.TEXT, "Where an editor finds this schema.");
  public static final Key<Long> FORMAT =
      Key.of("format", Scalars.whole(1, Version.FORMAT), 1, "The version of the file format.");
  public static final Key<String> NAME = Key.optional("name", Scalars.TEXT, "A title.");
  public static final Key<String> DESCRIPTION =
      Key.optional("description", Scalars.TEXT, "Any text: what it shows, and why.");
  public static final Key<Long> TRIALS =
      Key.of("trials", Scalars.whole(1, MAX_TRIALS), 1000, "How many times to run each case.");
  public static final Key<Long> SEED =
      Key.of(
          "seed",
          Scalars.whole(Long.MIN_VALUE, Long.MAX_VALUE),
          1,
          "The same seed gives the same results.");
  public static final Key<Long> DEADLINE =
      Key.optional("deadline", Units.TIME, "The results give the share of longer outages.");
  public static final Key<List<Percentile>> PERCENTILES =
      Key.optional(
          "percentiles",
          new ListOf<>(PercentileFormat.SHAPE, 0, 20),
          "Further percentiles of every figure, with their intervals, such as [99.99].");
  public static final Key<Map<String, Map<String, Value>>> VARIANTS =
      Key.optional(
          "variants",
          new MapOf<>(new MapOf<>(Scalars.ANY)),
          "Named sets of overrides, from path to value, each reported apart.");
  public static final Key<Map<String, List<Value>>> SWEEP =
      Key.optional(
          "sweep",
          new MapOf<>(new ListOf<>(Scalars.ANY, 1, MAX_POINTS)),
          "Paths, each with a list of values. Every combination is run.");
  public static final Key<List<Expectation>> EXPECT =
      Key.optional(
          "expect",
          new ListOf<>(Expectation.SHAPE, 0, 1000),
          "Bounds on the results. If one is not met, the exit status is 1.");

  private final Key<List<AlgorithmsFormat.Entry>> algorithms;
  private final Section<Value> root;

  public ScenarioFormat(List<Algorithm> available) {
    algorithms =
        Key.required(
            "algorithms", new AlgorithmsFormat(available), "What to compare, such as [\"raft\"].");
    List<Key<?>> keys = new ArrayList<>();
    keys.addAll(List.of(SCHEMA, FORMAT, NAME, DESCRIPTION, SetupFormat.NODES, algorithms));
    keys.addAll(SetupFormat.KEYS);
    keys.addAll(List.of(DEADLINE, PERCENTILES, TRIALS, SEED, VARIANTS, SWEEP, EXPECT));
    root = new Section<>(keys, value -> value);
  }

  /** The JSON Schema of a scenario file. */
  public ObjectNode schema() {
    ObjectNode schema =
        Json.object()
            .put("$schema", "https://json-schema.org/draft/2020-12/schema")
            .put("title", "electsim scenario");
    schema.setAll(root.schema());
    schema.putObject("$defs").set(DistributionFormat.DEFINITION, DistributionFormat.definition());
    return schema;
  }

  /** Checks the form of a scenario, and writes out every default. */
  public Value fill(Value scenario) {
    Value filled = root.fill(scenario);
    // One algorithm's defaults and label must not pass for the settings of another.
    boolean retyped =
        overriddenPaths(filled)
            .anyMatch(
                path -> path.startsWith(algorithms.name()) && path.endsWith("." + Tagged.TYPE));
    return retyped ? filled.with(algorithms.name(), scenario.objectAt(algorithms.name())) : filled;
  }

  /** The paths that the variants and the sweep set. */
  private static Stream<String> overriddenPaths(Value scenario) {
    return Stream.concat(
        VARIANTS.find(scenario).orElse(Map.of()).values().stream()
            .flatMap(variant -> variant.keySet().stream()),
        SWEEP.find(scenario).orElse(Map.of()).keySet().stream());
  }

  public Value apply(Value scenario, Change change) {
    requireKnownSites(scenario, change);
    return root.change(scenario, change.path(), change);
  }

  /** A round trip between sites that no node has would be set without effect. */
  private static void requireKnownSites(Value scenario, Change change) {
    String prefix = SetupFormat.NETWORK.name() + "." + NetworkFormat.RTT.name() + ".";
    if (!change.path().startsWith(prefix)) {
      return;
    }
    Set<String> sites = new TreeSet<>();
    SetupFormat.NODES.get(scenario).forEach(node -> sites.add(node.site()));
    sites.remove("");
    String pair = change.path().substring(prefix.length());
    String last =
        Change.firstKey(pair, sites)
            .filter(from -> !from.equals(pair))
            .map(from -> pair.substring(from.length() + 1))
            .orElse(pair);
    if (!sites.contains(last)) {
      throw change.matchesNothing("no node has that site; " + Nearest.advice(last, sites));
    }
  }

  /** The faults as they are written, before {@code "each"} is copied for every node. */
  public List<Fault> faults(Value scenario) {
    return SetupFormat.FAULTS.get(scenario);
  }

  /** The scenario with the workload that a fault which only slows things gets by default. */
  public Value withDefaultWorkload(Value scenario) {
    String key = SetupFormat.WORKLOAD.name();
    return statesWorkload(scenario)
        ? scenario
        : scenario.with(key, WorkloadFormat.lightWrites(scenario.origin().child(key)));
  }

  /** Whether the scenario has the key {@code workload}, even if only to say "none". */
  public boolean statesWorkload(Value scenario) {
    return SetupFormat.WORKLOAD.value(scenario).isPresent();
  }

  public Setup setup(Value scenario) {
    return SetupFormat.read(scenario);
  }

  /** Fits each listed algorithm to the cluster. */
  public List<Contender> contenders(Value scenario, Setup setup) {
    List<Contender> contenders =
        Contender.all(algorithms.get(scenario), SetupFormat.NODES.get(scenario), setup);
    for (Value step : SetupFormat.PROCEDURE.value(scenario).map(Value::items).orElse(List.of())) {
      contenders.forEach(contender -> StepFormat.requireSupported(step, contender));
    }
    return contenders;
  }

  /** The scenario with one of its algorithms, and only the nodes' settings that this one has. */
  public Value only(Value scenario, String label) {
    AlgorithmsFormat.Entry kept =
        algorithms.get(scenario).stream()
            .filter(entry -> entry.label().equals(label))
            .findFirst()
            .orElseThrow();
    Value nodes = scenario.objectAt(SetupFormat.NODES.name());
    if (nodes.isList()) {
      nodes = Value.list(nodes.origin(), nodes.items().stream().map(n -> only(n, kept)).toList());
    }
    return scenario
        .with(algorithms.name(), Value.list(kept.value().origin(), List.of(kept.value())))
        .with(SetupFormat.NODES.name(), nodes);
  }

  private static Value only(Value node, AlgorithmsFormat.Entry kept) {
    String key = NodesFormat.SETTINGS.name();
    Value settings = node.objectAt(key);
    for (String name : node.objectAt(key).fields().keySet()) {
      settings = kept.setting(name).isPresent() ? settings : settings.without(name);
    }
    return settings.fields().isEmpty() ? node.without(key) : node.with(key, settings);
  }
}
