package electsim.scenarios.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Declares one key of an object. */
public record Key<T>(
    String name,
    Shape<T> shape,
    boolean required,
    @Nullable JsonNode fallback,
    String description) {

  public static <T> Key<T> required(String name, Shape<T> shape, String description) {
    return new Key<>(name, shape, true, null, description);
  }

  public static <T> Key<T> optional(String name, Shape<T> shape, String description) {
    return new Key<>(name, shape, false, null, description);
  }

  /** A key with a default, which is given as a scenario would spell it. */
  public static <T> Key<T> of(String name, Shape<T> shape, Object fallback, String description) {
    return new Key<>(name, shape, false, Json.tree(fallback), description);
  }

  /** The value of a key that is required or has a default. */
  public T get(Value object) {
    return find(object).orElseThrow(() -> missingFrom(object));
  }

  public Optional<T> find(Value object) {
    return value(object).map(value -> value.as(shape));
  }

  /** What is written under this key, or else its default. */
  public Optional<Value> value(Value object) {
    return object
        .find(name)
        .or(
            () ->
                Optional.ofNullable(fallback)
                    .map(json -> Value.of(object.origin().child(name), json)));
  }

  BadInput missingFrom(Value object) {
    return object.error("needs the key \"" + name + "\": " + description);
  }
}
