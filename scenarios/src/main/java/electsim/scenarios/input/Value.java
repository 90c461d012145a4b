package electsim.scenarios.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.InvalidSetting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Immutable JSON in which every part knows where it was written, even after overrides. */
public final class Value {
  private record Reading(Shape<?> shape, Object result) {}

  private final Origin origin;
  private final JsonNode scalar;
  private final @Nullable Map<String, Value> fields;
  private final @Nullable List<Value> items;
  private @Nullable Reading lastReading;

  private Value(
      Origin origin,
      JsonNode scalar,
      @Nullable Map<String, Value> fields,
      @Nullable List<Value> items) {
    this.origin = origin;
    this.scalar = scalar;
    this.fields = fields;
    this.items = items;
  }

  public static Value object(Origin origin, Map<String, Value> fields) {
    Map<String, Value> copy = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    return new Value(origin, MissingNode.getInstance(), copy, null);
  }

  public static Value list(Origin origin, List<Value> items) {
    return new Value(origin, MissingNode.getInstance(), null, List.copyOf(items));
  }

  public static Value of(Origin origin, JsonNode json) {
    if (json.isObject()) {
      Map<String, Value> fields = new LinkedHashMap<>();
      json.forEachEntry((key, field) -> fields.put(key, of(origin.child(key), field)));
      return object(origin, fields);
    }
    if (json.isArray()) {
      List<Value> items = new ArrayList<>();
      json.forEach(item -> items.add(of(origin.child(String.valueOf(items.size())), item)));
      return list(origin, items);
    }
    return new Value(origin, json, null, null);
  }

  /**
   * Reads this value. The result is kept, so that the points of a sweep share the parts that they
   * leave alone, however large.
   */
  @SuppressWarnings("unchecked") // The result came from this very shape.
  public <T> T as(Shape<T> shape) {
    Reading reading = lastReading;
    if (reading == null || !reading.shape().equals(shape)) {
      try {
        reading = new Reading(shape, shape.read(this));
      } catch (InvalidSetting invalid) {
        throw error(invalid);
      }
      lastReading = reading;
    }
    return (T) reading.result();
  }

  public Origin origin() {
    return origin;
  }

  public BadInput error(String problem) {
    return origin.error(problem);
  }

  /** Points at the key that the model refused. */
  public BadInput error(InvalidSetting invalid) {
    if (fields == null) {
      return error(invalid.problem());
    }
    return find(invalid.key())
        .map(Value::origin)
        .orElseGet(() -> origin.child(invalid.key()))
        .error(invalid.problem());
  }

  /** An error that says what belongs here, and what is here instead. */
  public BadInput mustBe(String expected) {
    String found = isObject() ? "an object" : isList() ? "a list" : scalar.toString();
    String shown = found.length() > 60 ? found.substring(0, 60) + "..." : found;
    return error("must be " + expected + ", not " + shown);
  }

  public boolean isObject() {
    return fields != null;
  }

  public boolean isList() {
    return items != null;
  }

  /** The string, number, boolean or null; a missing node for an object or a list. */
  public JsonNode scalar() {
    return scalar;
  }

  public Map<String, Value> fields() {
    if (fields == null) {
      throw mustBe("an object in { }");
    }
    return fields;
  }

  public List<Value> items() {
    if (items == null) {
      throw mustBe("a list in [ ]");
    }
    return items;
  }

  /** An object's field. Null is the same as leaving it out. */
  public Optional<Value> find(String key) {
    return Optional.ofNullable(fields().get(key)).filter(field -> !field.scalar.isNull());
  }

  /** An object's field or, if it is left out, an empty object. */
  public Value objectAt(String key) {
    return find(key).orElseGet(() -> object(origin.child(key), Map.of()));
  }

  public Value with(String key, Value field) {
    return withAll(Map.of(key, field));
  }

  public Value withAll(Map<String, Value> changes) {
    Map<String, Value> changed = new LinkedHashMap<>(fields());
    changed.putAll(changes);
    return object(origin, changed);
  }

  public Value without(String key) {
    Map<String, Value> changed = new LinkedHashMap<>(fields());
    changed.remove(key);
    return object(origin, changed);
  }

  public Value withItem(int index, Value item) {
    List<Value> changed = new ArrayList<>(items());
    changed.set(index, item);
    return list(origin, changed);
  }

  public JsonNode json() {
    if (fields != null) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      fields.forEach((key, field) -> object.set(key, field.json()));
      return object;
    }
    if (items != null) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      items.forEach(item -> array.add(item.json()));
      return array;
    }
    return scalar;
  }
}
