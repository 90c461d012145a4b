package electsim.scenarios.results;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What tells a case, and its result, from the others of a scenario. */
public interface Identity {
  String label();

  @Nullable String variant();

  /** The swept paths in the order written, with their values here. Empty with no sweep. */
  Map<String, JsonNode> point();

  /** Such as "raft (killed, nodes=5)". */
  default String title() {
    String where = where(variant(), point());
    return where.isEmpty() ? label() : label() + " (" + where + ")";
  }

  /** Such as "killed, nodes=5"; empty with neither a variant nor a sweep. */
  static String where(@Nullable String variant, Map<String, JsonNode> point) {
    StringJoiner parts = new StringJoiner(", ");
    if (variant != null) {
      parts.add(variant);
    }
    point.forEach((path, value) -> parts.add(path + "=" + Json.plain(value)));
    return parts.toString();
  }
}
