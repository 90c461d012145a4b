package electsim.scenarios.results;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.Origin;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a result's figures by their paths in the summary, such as "servingMs.p99". */
public final class Figures {
  private static final List<String> BY_NODE = List.of("winners", "leaderlessMsByNode");
  private static final List<String> BY_TYPE = List.of("messagesByType", "receivedByType");

  private Figures() {}

  /** Refuses a path that can lead to no number. The records themselves say which can. */
  public static void requireKnown(String field, Origin origin) {
    List<String> known = new ArrayList<>();
    collect("", Result.class, known);
    String step = Change.firstStep(field);
    boolean keyed = BY_NODE.contains(step) || BY_TYPE.contains(step);
    if (keyed ? field.length() <= step.length() + 1 : !known.contains(field)) {
      BY_NODE.forEach(name -> known.add(name + ".ID"));
      BY_TYPE.forEach(name -> known.add(name + ".TYPE"));
      throw origin.error("names no figure of a result; " + Nearest.advice(field, known));
    }
  }

  private static void collect(String path, Class<?> type, List<String> paths) {
    if (type == Interval.class) {
      paths.addAll(List.of(path + ".0", path + ".1"));
    } else if (type.isRecord()) {
      for (RecordComponent part : type.getRecordComponents()) {
        collect((path.isEmpty() ? "" : path + ".") + part.getName(), part.getType(), paths);
      }
    } else if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
      paths.add(path);
    }
  }

  /** The node id in a path such as "winners.3". */
  public static Optional<String> nodeOf(String field) {
    return Change.firstKey(field, BY_NODE).map(name -> field.substring(name.length() + 1));
  }

  /**
   * A figure, or null if it is unknown. A node that never won has 0 wins. A type of message that
   * this result lacks counts 0 only if another result has it, or a misspelt type would pass.
   */
  public static @Nullable Double of(Result result, String field, Summary summary) {
    JsonNode figure = Json.tree(result).at("/" + field.replace('.', '/'));
    if (figure.isNumber()) {
      return figure.doubleValue();
    }
    String step = Change.firstStep(field);
    String key = field.substring(Math.min(field.length(), step.length() + 1));
    boolean zero =
        step.equals("winners")
            || (BY_TYPE.contains(step)
                && summary.results().stream().anyMatch(r -> r.messagesByType().containsKey(key)));
    return zero ? 0.0 : null;
  }
}
