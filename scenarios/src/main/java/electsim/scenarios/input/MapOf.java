package electsim.scenarios.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** An object whose keys the user chooses, in the order written. */
public record MapOf<T>(Shape<T> entry) implements Shape<Map<String, T>> {
  @Override
  public Map<String, T> read(Value value) {
    Map<String, T> map = new LinkedHashMap<>();
    value.fields().forEach((key, field) -> map.put(key, field.as(entry)));
    return Collections.unmodifiableMap(map);
  }

  /** A path that starts with none of the keys there is a new key, dots and all. */
  @Override
  public Value change(Value value, String path, Change change) {
    String key = Change.firstKey(path, value.fields().keySet()).orElse(path);
    return value.with(key, change.applyTo(value.objectAt(key), entry, path, key));
  }

  @Override
  public ObjectNode schema() {
    return Shape.schemaOf("object").set("additionalProperties", entry.schema());
  }
}
