package electsim.workbench;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.reports.trace.TrialRef;
import electsim.scenarios.Case;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a fault to a scenario at the player's cursor, and leaves all before it as it was. The fault
 * goes last in the list and names its nodes by id, so it takes no random draw from another.
 */
final class FaultAtCursor {
  /** So many detection times after a fault show what comes of it. */
  private static final int DETECTIONS_AFTER = 3;

  private static final long LEAST_AFTER_NANOS = 2 * Time.SECOND;
  private static final double NEARLY_ALL = 0.999_999;
  private static final String FAULTS = "faults";
  private static final JsonPointer VARIANTS = JsonPointer.compile("/variants");
  private static final JsonPointer SWEEP = JsonPointer.compile("/sweep");

  private final Stage before;
  private final long atNanos;
  private final ObjectNode fault;

  FaultAtCursor(Stage before, long atNanos, JsonNode fault) {
    if (atNanos < 0) {
      throw new BadInput("a fault cannot begin before time zero; move the cursor to the right");
    }
    if (!(fault instanceof ObjectNode object)) {
      throw new BadInput("the fault must be an object");
    }
    this.before = before;
    this.atNanos = atNanos;
    this.fault = object.put("at", Time.format(atNanos));
  }

  Stage.Changed make() {
    Stage struck;
    String note = "";
    try {
      struck = before.of(withFault(before.text()), before.places());
    } catch (BadInput unfit) {
      // Another variant or point may lack the node. If none does, this fails for the same reason.
      struck = alone();
      note = "The fault does not suit every variant and sweep point, so only this one is kept. ";
    }
    Optional<Stage> longer = withRoom(struck).filter(this::keepsThePast);
    if (longer.isPresent()) {
      return longer.get().asChanged(note + longer.get().durationNote());
    }
    long durationNanos = struck.first().setup().durationNanos();
    if (durationNanos > 0 && atNanos >= durationNanos) {
      throw new BadInput(
          "no fault begins after the duration of %s, and a longer one changes what came before the cursor; press \"Run longer\" first"
              .formatted(Time.format(durationNanos)));
    }
    if (!keepsThePast(struck)) {
      throw new BadInput("that fault would change what came before the cursor, so it is not added");
    }
    return struck.asChanged(note.strip());
  }

  /** Adds it also to each list with which a variant or the sweep replaces the scenario's own. */
  private ScenarioText withFault(ScenarioText text) {
    JsonNode json = text.json();
    ScenarioText changed = text.plus(JsonPointer.empty().appendProperty(FAULTS), fault);
    for (Map.Entry<String, JsonNode> variant : json.at(VARIANTS).properties()) {
      if (variant.getValue().has(FAULTS)) {
        changed =
            changed.plus(VARIANTS.appendProperty(variant.getKey()).appendProperty(FAULTS), fault);
      }
    }
    JsonPointer swept = SWEEP.appendProperty(FAULTS);
    for (int i = 0; i < json.at(swept).size(); i++) {
      changed = changed.plus(swept.appendIndex(i), fault);
    }
    return changed;
  }

  /** With the fault, and only the variant and the point that are on show. */
  private Stage alone() {
    Case shown = before.first();
    JsonNode json = before.text().json();
    ScenarioText text = before.text().without(JsonPointer.compile("/expect"));
    for (Map.Entry<String, JsonNode> variant : json.at(VARIANTS).properties()) {
      if (!variant.getKey().equals(shown.variant())) {
        text = text.without(VARIANTS.appendProperty(variant.getKey()));
      }
    }
    for (Map.Entry<String, JsonNode> axis : shown.point().entrySet()) {
      text = text.with(SWEEP.appendProperty(axis.getKey()), Json.tree(List.of(axis.getValue())));
    }
    List<Case> cases = before.scenario().cases();
    int first =
        IntStream.range(0, cases.size()).filter(i -> isBeside(cases.get(i), shown)).min().orElse(0);
    List<Integer> places = before.places().stream().map(place -> place - first).toList();
    // The default clients may have been owed to a fault of another variant.
    if (shown.setup().workload() != null
        && before.of(text, places).first().setup().workload() == null) {
      text =
          text.with(
              JsonPointer.compile("/workload"),
              before.scenario().only(shown).json().path("workload"));
    }
    return before.of(withFault(text), places);
  }

  private static boolean isBeside(Case one, Case other) {
    return Objects.equals(one.variant(), other.variant()) && one.point().equals(other.point());
  }

  /**
   * With a duration in which to watch what comes of the fault, if it lacks one. A procedure is left
   * to take the time that it needs.
   */
  private Optional<Stage> withRoom(Stage struck) {
    Setup setup = struck.first().setup();
    boolean open = setup.durationNanos() == 0;
    long afterNanos =
        struck.trials().stream()
            .mapToLong(each -> Math.min(each.subject().protocol().detectionNanos(), Time.HOUR))
            .map(detectionNanos -> DETECTIONS_AFTER * detectionNanos)
            .reduce(LEAST_AFTER_NANOS, Math::max);
    long wantedNanos = afterNanos + (open ? lastFaultNanos(struck) : atNanos);
    boolean hasProcedure =
        struck.scenario().cases().stream().anyMatch(each -> !each.setup().procedure().isEmpty());
    return (open && hasProcedure)
            || wantedNanos <= setup.durationNanos()
            || wantedNanos > Time.LIMIT / 2
            || struck.first().point().containsKey("duration")
        ? Optional.empty()
        : Optional.of(struck.lasting(wantedNanos));
  }

  /** A new duration must cut off no fault of a case that had none. */
  private static long lastFaultNanos(Stage stage) {
    return stage.scenario().cases().stream()
        .filter(each -> each.setup().durationNanos() == 0)
        .flatMap(each -> each.setup().faults().stream())
        .mapToLong(FaultAtCursor::endNanos)
        .max()
        .orElse(0);
  }

  private static long endNanos(Fault fault) {
    return (fault.every() == null ? longest(fault.at()) : fault.untilNanos())
        + longest(fault.length());
  }

  private static long longest(@Nullable Distribution time) {
    return time == null ? 0 : time.quantileNanos(NEARLY_ALL);
  }

  private boolean keepsThePast(Stage after) {
    List<TrialRef> were = before.trials();
    List<TrialRef> are = after.trials();
    return IntStream.range(0, were.size())
        .allMatch(i -> Past.isKept(were.get(i), are.get(i), atNanos));
  }
}
