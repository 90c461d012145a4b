package electsim.scenarios.results;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.Origin;
import electsim.scenarios.results.Statistic.Confidence;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a result's figures by their paths in the summary, such as "servingMs.p99". */
public final class Figures {
  private static final List<String> BY_NODE = List.of("winners", "leaderlessMsByNode");
  private static final List<String> BY_TYPE = List.of("messagesByType", "receivedByType");
  private static final String FIRST_TURN = "procedure.steps.0";

  private Figures() {}

  /** Refuses a path that can lead to no number. The records themselves say which can. */
  public static void requireKnown(String field, Origin origin) {
    List<String> known = new ArrayList<>();
    collect("", Result.class, known);
    collect("", LongRun.class, known);
    collect(FIRST_TURN, ProcedureResult.Turn.class, known);
    String step = Change.firstStep(field);
    boolean keyed = BY_NODE.contains(step) || BY_TYPE.contains(step);
    String inFirstTurn = field.replaceFirst("^procedure\\.steps\\.\\d{1,9}", FIRST_TURN);
    boolean isListed = known.contains(inFirstTurn) || known.contains(likeP99(inFirstTurn));
    if (keyed ? field.length() <= step.length() + 1 : !isListed) {
      BY_NODE.forEach(name -> known.add(name + ".ID"));
      BY_TYPE.forEach(name -> known.add(name + ".TYPE"));
      String whole = "servingMs." + field;
      String advice =
          known.contains(likeP99(whole))
              ? "say what it is of, such as \"" + whole + "\" for the time without a leader"
              : Nearest.advice(field, known);
      throw origin.error("names no figure of a result; " + advice);
    }
  }

  /** Whether it is a figure that {@code availability} gives, and {@code run} does not. */
  public static boolean isOfTheLongRun(String field) {
    List<String> known = new ArrayList<>();
    collect("", LongRun.class, known);
    return known.contains(field);
  }

  /** A figure of the long run, or null if it is unknown. */
  public static @Nullable Double of(LongRun result, String field) {
    return at(result, field);
  }

  private static @Nullable Double at(Object result, String field) {
    JsonNode figure = Json.tree(result).at("/" + field.replace('.', '/'));
    return figure.isNumber() ? figure.doubleValue() : null;
  }

  /** Any percentile may stand where p99 does. */
  private static String likeP99(String field) {
    return Stream.of(field.split("\\.", -1))
        .map(step -> Percentile.ofKey(step).isPresent() ? Percentile.P99.key() : step)
        .collect(Collectors.joining("."));
  }

  /** The percentile in a path such as "servingMs.p9999", if only a scenario's list can give it. */
  public static Optional<Percentile> furtherPercentileOf(String field) {
    List<Percentile> given = field.contains(".ci95.") ? Confidence.USUAL : Statistic.USUAL;
    return Stream.of(field.split("\\.", -1))
        .flatMap(step -> Percentile.ofKey(step).stream())
        .filter(percentile -> !given.contains(percentile))
        .findFirst();
  }

  private static void collect(String path, Class<?> type, List<String> paths) {
    if (type == Interval.class) {
      paths.addAll(List.of(path + ".0", path + ".1"));
    } else if (type.isRecord()) {
      for (RecordComponent part : type.getRecordComponents()) {
        collect((path.isEmpty() ? "" : path + ".") + part.getName(), part.getType(), paths);
      }
    } else if ((type.isPrimitive() && type != boolean.class)
        || Number.class.isAssignableFrom(type)) {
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
    Double figure = at(result, field);
    if (figure != null) {
      return figure;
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
