package electsim.scenarios.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An object with a fixed set of keys. */
public final class Section<T> implements Shape<T> {
  private final Map<String, Key<?>> keys = new LinkedHashMap<>();
  private final Function<Value, T> reader;

  /** Declares the keys, and how to make a {@code T} of an object that has no others. */
  public Section(List<? extends Key<?>> keys, Function<Value, T> reader) {
    keys.forEach(key -> this.keys.put(key.name(), key));
    this.reader = reader;
  }

  public List<String> names() {
    return List.copyOf(keys.keySet());
  }

  /** The same keys without their defaults, for an object that is laid over another. */
  public Section<Value> overlay() {
    return new Section<>(
        keys.values().stream()
            .map(key -> Key.optional(key.name(), key.shape(), key.description()))
            .toList(),
        value -> value);
  }

  @Override
  public T read(Value value) {
    requireKnownKeys(value);
    return reader.apply(value);
  }

  @Override
  public Value fill(Value value) {
    requireKnownKeys(value);
    Map<String, Value> filled = new LinkedHashMap<>();
    for (Key<?> key : keys.values()) {
      Optional<Value> field = key.value(value);
      if (field.isPresent()) {
        filled.put(key.name(), key.shape().fill(field.get()));
      } else if (key.required()) {
        throw key.missingFrom(value);
      }
    }
    return Value.object(value.origin(), filled);
  }

  private void requireKnownKeys(Value value) {
    value
        .fields()
        .forEach(
            (name, field) -> {
              if (!keys.containsKey(name)) {
                throw field.error("is an unknown key; " + Nearest.advice(name, keys.keySet()));
              }
            });
  }

  @Override
  public Value change(Value value, String path, Change change) {
    Key<?> key =
        Change.firstKey(path, keys.keySet())
            .map(keys::get)
            .orElseThrow(() -> change.matchesNothing(Nearest.advice(path, keys.keySet())));
    Value part = key.value(value).orElseGet(() -> emptyAt(change));
    return value.with(key.name(), change.applyTo(part, key.shape(), path, key.name()));
  }

  private static Value emptyAt(Change change) {
    return Value.object(change.value().origin(), Map.of());
  }

  @Override
  public ObjectNode schema() {
    ObjectNode schema = Shape.schemaOf("object").put("additionalProperties", false);
    for (Key<?> key : keys.values()) {
      ObjectNode property = key.shape().schema().put("description", key.description());
      if (key.fallback() != null) {
        property.set("default", key.fallback());
      }
      schema.withObjectProperty("properties").set(key.name(), property);
      if (key.required()) {
        schema.withArrayProperty("required").add(key.name());
      }
    }
    return schema;
  }
}
