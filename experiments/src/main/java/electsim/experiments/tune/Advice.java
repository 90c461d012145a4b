package electsim.experiments.tune;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What tuning found for one algorithm in one environment.
 *
 * @param change whether other settings than the present ones are recommended
 * @param after the recommendation or, if there is none, the last settings tried; null if those are
 *     the present ones
 * @param leftOut the losses that no timeout helps, or that cause no outage
 * @param lines for the real system's {@code configFile}
 * @param heeded the warnings that the present settings draw, and the recommended ones do not
 * @param file where {@code scenario}, which has the recommended settings, is stored
 */
public record Advice(
    String title,
    String type,
    Status status,
    boolean change,
    Side before,
    @Nullable Side after,
    List<String> leftOut,
    List<String> lines,
    String configFile,
    List<String> heeded,
    List<String> notes,
    List<Point> tradeOff,
    Work work,
    @Nullable String file,
    @Nullable JsonNode scenario) {

  /** How the search ended. */
  public enum Status {
    /**
     * The search came to its end, and the upper bound on needless elections is within the budget.
     */
    CONFIRMED,
    /** The time ran out in the search, or before that could be shown. */
    UNCONFIRMED,
    /** The scenario is too kind to tell how short a timeout may be. */
    NOTHING_TO_TUNE_AGAINST,
    /** Even the longest timeout failed its confirmation. */
    UNSTABLE,
    /** The time ran out just as a candidate had failed. */
    OUT_OF_TIME,
    /** No loss of the scenario ends in a new leader, whatever the timeout. */
    NO_FAILOVER;

    public boolean hasSettings() {
      return this == CONFIRMED || this == UNCONFIRMED || this == NOTHING_TO_TUNE_AGAINST;
    }

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * Settings and how they do.
   *
   * @param p99Ms that of the worst loss that is not left out; null if beyond the limit
   */
  public record Side(
      Map<String, JsonNode> settings,
      double timeoutMs,
      @Nullable Double p99Ms,
      List<Failover> failovers,
      Rate needlessElections) {}

  /** A count of elections, and their rate in the budget's unit with its one-sided 95% bounds. */
  public record Rate(long count, double simulatedMs, double rate, double lower, double upper) {}

  /** A point of the trade-off, as the search estimates it. */
  public record Point(double timeoutMs, @Nullable Double p99Ms, Rate needlessElections) {}

  /**
   * All that was simulated, and whether the time limit cut any of it short, or the search itself.
   */
  public record Work(
      long events,
      double simulatedMs,
      int confirmations,
      boolean timeLimitHit,
      boolean searchCutShort) {}

  /** The side that the status speaks of. */
  public Side outcome() {
    return after == null ? before : after;
  }
}
