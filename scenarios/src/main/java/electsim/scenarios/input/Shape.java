package electsim.scenarios.input;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * A form that a value may take. One declaration serves reading, defaults, overrides and the JSON
 * Schema, so they cannot disagree.
 */
public interface Shape<T> {
  /** What the value means. Call it through {@link Value#as}. */
  T read(Value value);

  /** The JSON Schema, as a new object. */
  ObjectNode schema();

  /** Checks the value's form, and returns it with every default written out. */
  default Value fill(Value value) {
    value.as(this);
    return value;
  }

  /** The value after a change to the part of it at {@code path}, which is not empty. */
  default Value change(Value value, String path, Change change) {
    throw change.matchesNothing("the value there has no part \"" + path + "\"; set it whole");
  }

  /** Starts the schema of a JSON type. */
  static ObjectNode schemaOf(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  static ObjectNode anyOf(ObjectNode... schemas) {
    ObjectNode any = JsonNodeFactory.instance.objectNode();
    for (ObjectNode schema : schemas) {
      any.withArrayProperty("anyOf").add(schema);
    }
    return any;
  }
}
