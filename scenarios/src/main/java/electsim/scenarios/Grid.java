package electsim.scenarios;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Setup;
import electsim.scenarios.format.Contender;
import electsim.scenarios.format.ScenarioFormat;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Value;
import electsim.scenarios.results.Identity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Expands a scenario's variants and sweep into cases. */
final class Grid {
  private static final List<String> WHOLE_RUN =
      List.of(
          ScenarioFormat.VARIANTS.name(),
          ScenarioFormat.SWEEP.name(),
          ScenarioFormat.EXPECT.name());

  /** One variant at one point of the sweep. */
  private record Cell(
      @Nullable String variant, Map<String, Value> swept, Map<String, JsonNode> point) {
    /** Reads something of this cell, and names the cell in any error. */
    <T> T naming(Supplier<T> reading) {
      try {
        return reading.get();
      } catch (BadInput bad) {
        String where = Identity.where(variant, point);
        throw where.isEmpty() ? bad : bad.followedBy(" [with " + where + "]");
      }
    }
  }

  private final RequestServers servers = new RequestServers();
  private final ScenarioFormat format;
  private final Value base;
  private final Map<String, Map<String, Value>> variants;
  private final Map<String, List<Value>> sweep;
  private final Consumer<String> warnings;

  Grid(ScenarioFormat format, Value base, Consumer<String> warnings) {
    this.format = format;
    this.base = base;
    this.variants = ScenarioFormat.VARIANTS.find(base).orElse(Map.of());
    this.sweep = ScenarioFormat.SWEEP.find(base).orElse(Map.of());
    this.warnings = warnings;
  }

  /** By variant, then by point with the last swept path changing fastest, then by algorithm. */
  List<Case> cases() {
    List<Map<String, Value>> points = points();
    List<Cell> cells = new ArrayList<>();
    if (variants.isEmpty()) {
      points.forEach(point -> cells.add(cell(null, point)));
    }
    for (String variant : variants.keySet()) {
      points.forEach(point -> cells.add(cell(variant, point)));
    }
    // Decided once for all, since cases with and without clients cannot be compared.
    boolean needsClients = cells.stream().anyMatch(cell -> cell.naming(() -> isSlowed(cell)));
    List<Case> cases = new ArrayList<>();
    for (Cell cell : cells) {
      cases.addAll(cell.naming(() -> cases(cell, needsClients)));
      if (cases.size() > ScenarioFormat.MAX_CASES) {
        throw tooMany("cases", ScenarioFormat.MAX_CASES, "algorithm");
      }
    }
    return List.copyOf(cases);
  }

  private static Cell cell(@Nullable String variant, Map<String, Value> swept) {
    Map<String, JsonNode> point = new LinkedHashMap<>();
    swept.forEach((path, value) -> point.put(path, value.json()));
    return new Cell(variant, swept, Collections.unmodifiableMap(point));
  }

  private boolean isSlowed(Cell cell) {
    return format.faults(overridden(cell.variant(), cell.swept())).stream()
        .anyMatch(fault -> fault.effect().onlySlows());
  }

  private BadInput tooMany(String things, int limit, String multiplier) {
    return base.objectAt((sweep.isEmpty() ? ScenarioFormat.VARIANTS : ScenarioFormat.SWEEP).name())
        .error(
            "makes more %s than the limit of %s, counting each %s's; use fewer values"
                .formatted(things, limit, multiplier));
  }

  private List<Map<String, Value>> points() {
    double count = Math.max(1, variants.size());
    for (List<Value> values : sweep.values()) {
      count *= values.size();
    }
    if (count > ScenarioFormat.MAX_POINTS) {
      throw tooMany("points", ScenarioFormat.MAX_POINTS, "variant");
    }
    List<Map<String, Value>> points = List.of(Map.of());
    for (Map.Entry<String, List<Value>> axis : sweep.entrySet()) {
      requireDistinct(axis.getValue());
      List<Map<String, Value>> longer = new ArrayList<>();
      for (Map<String, Value> point : points) {
        for (Value value : axis.getValue()) {
          Map<String, Value> next = new LinkedHashMap<>(point);
          next.put(axis.getKey(), value);
          longer.add(next);
        }
      }
      points = longer;
    }
    return points;
  }

  private static void requireDistinct(List<Value> values) {
    Set<JsonNode> seen = new HashSet<>();
    for (Value value : values) {
      if (!seen.add(value.json())) {
        throw value.error("repeats the value " + Json.plain(value.json()) + "; keep one");
      }
    }
  }

  private List<Case> cases(Cell cell, boolean needsClients) {
    Value written = overridden(cell.variant(), cell.swept());
    Value scenario = needsClients ? format.withDefaultWorkload(written) : written;
    Setup setup = format.setup(scenario);
    boolean byDefault = needsClients && !format.statesWorkload(written);
    Oversights.in(setup, format.faults(scenario)).forEach(warnings);
    List<Case> cases = new ArrayList<>();
    for (Contender contender : format.contenders(scenario, setup)) {
      contender.protocol().warnings().forEach(w -> warnings.accept(contender.label() + ": " + w));
      if (setup.sessions() != null && contender.protocol().sessionClients() == null) {
        warnings.accept(contender.label() + " has no sessions, so it runs without them");
      }
      boolean staysIdle = byDefault && !servers.include(contender, setup);
      cases.add(
          new Case(
              contender.label(),
              cell.variant(),
              cell.point(),
              staysIdle ? setup.toBuilder().workload(null).build() : setup,
              contender.algorithm(),
              contender.cluster(),
              contender.protocol(),
              ScenarioFormat.TRIALS.get(scenario),
              ScenarioFormat.SEED.get(scenario),
              ScenarioFormat.DEADLINE.find(scenario).orElse(null),
              ScenarioFormat.PERCENTILES.find(scenario).orElse(List.of())));
    }
    return cases;
  }

  /** The scenario of one variant and point, which has neither variants nor a sweep. */
  Value at(Identity identity) {
    Map<String, Value> point = new LinkedHashMap<>();
    identity.point().forEach((path, json) -> point.put(path, Value.of(base.origin(), json)));
    Value scenario = overridden(identity.variant(), point);
    for (String key : WHOLE_RUN) {
      scenario = scenario.without(key);
    }
    return scenario;
  }

  private Value overridden(@Nullable String variant, Map<String, Value> point) {
    Map<String, Value> own = variant == null ? Map.of() : variants.getOrDefault(variant, Map.of());
    for (String path : own.keySet()) {
      if (Change.firstKey(path, point.keySet()).isPresent()) {
        warnings.accept("the sweep replaces " + path + " of the variant " + variant);
      }
    }
    return apply(apply(base, own), point);
  }

  private Value apply(Value scenario, Map<String, Value> changes) {
    Value changed = scenario;
    for (Map.Entry<String, Value> entry : wholesFirst(changes)) {
      Change change = new Change(entry.getKey(), entry.getValue(), warnings);
      if (Change.firstKey(change.path(), WHOLE_RUN).isPresent()) {
        throw change.value().error("belongs at the top of the scenario, since it spans all cases");
      }
      changed = format.apply(changed, change);
    }
    return changed;
  }

  /** As written, except that a whole goes before its parts, which it would otherwise undo. */
  private static List<Map.Entry<String, Value>> wholesFirst(Map<String, Value> changes) {
    List<Map.Entry<String, Value>> ordered = new ArrayList<>();
    for (Map.Entry<String, Value> change : changes.entrySet()) {
      String prefix = change.getKey() + ".";
      long place = ordered.stream().takeWhile(other -> !other.getKey().startsWith(prefix)).count();
      ordered.add((int) place, change);
    }
    return ordered;
  }
}
