package electsim.scenarios.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One case's availability under its failure rates. A year has 365 days.
 *
 * @param seenByClients whether downtime is what clients that make requests see
 * @param availability the share of the time that is not downtime
 * @param badYears how likely one year is to have more than some amounts of downtime
 */
public record LongRun(
    @Override String label,
    String type,
    @Override @Nullable String variant,
    @Override Map<String, JsonNode> point,
    boolean seenByClients,
    Figure availability,
    Figure nines,
    Figure downtimeMsPerYear,
    Figure outagesPerYear,
    Causes causes,
    Risk objective,
    List<Exceedance> badYears,
    Work work)
    implements Identity {

  /**
   * An estimate.
   *
   * @param mean null if no trial saw what it measures; the interval then bounds it
   */
  public record Figure(@Nullable Double mean, Interval ci95) {
    public double low() {
      return ci95.low();
    }

    public double high() {
      return Objects.requireNonNullElse(ci95.high(), Double.POSITIVE_INFINITY);
    }

    /** Another figure, which falls as this one rises. */
    public Figure falling(DoubleUnaryOperator function) {
      double high = function.applyAsDouble(low());
      return new Figure(
          mean == null ? null : function.applyAsDouble(mean),
          new Interval(function.applyAsDouble(high()), Double.isFinite(high) ? high : null));
    }
  }

  /**
   * The downtime, by its causes.
   *
   * @param maintenance null without a procedure
   */
  public record Causes(
      Part failover,
      Part lostQuorum,
      Part needlessElections,
      Part stalls,
      @Nullable Part maintenance) {}

  /**
   * What one cause costs.
   *
   * @param share of all downtime; null if no trial saw this cause
   */
  public record Part(@Nullable Double share, Figure downtimeMsPerYear, Figure outagesPerYear) {}

  /** An objective, the downtime that it allows in a year, and the chance that a year has more. */
  public record Risk(double percent, double allowedMs, Figure missChance) {}

  /** The chance that a year has more downtime than this. */
  public record Exceedance(double downtimeMs, double chance) {}

  /**
   * What was simulated.
   *
   * @param precise whether the downtime was known well enough before the time ran out
   * @param coincidences the rare ones that had trials of their own
   * @param simulatedMs the time that was not skipped
   * @param unsafeTrials those with a violation of safety
   * @param rounds of the procedure, among faults as they come
   */
  public record Work(
      boolean precise,
      long trials,
      int coincidences,
      long events,
      long simulatedMs,
      long unsafeTrials,
      long rounds,
      long stuckRounds) {}
}
