package electsim.scenarios.results;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The spread of one figure. A part is null if {@code count} is 0, or if unfinished outages make it
 * unknowable, which is to say that it lies beyond the trial's limit.
 *
 * @param count how many values there were, the unfinished included
 * @param trials how many trials gave them; null in the results of version 0.1.0
 * @param unfinished how many of the values a trial's end cut short; these rank above all others
 * @param further the other percentiles that the scenario asked for, by {@link Percentile#key}
 * @param curve for the times and rounds of outages, and the times that clients see
 */
public record Statistic(
    long count,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long trials,
    long unfinished,
    @Nullable Double min,
    @Nullable Double mean,
    @Nullable Double p50,
    @Nullable Double p90,
    @Nullable Double p95,
    @Nullable Double p99,
    @Nullable Double p999,
    @Nullable Double max,
    Confidence ci95,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Curve curve,
    @JsonAnyGetter @JsonAnySetter Map<String, @Nullable Double> further) {

  /** The percentiles that every statistic has. */
  public static final List<Percentile> USUAL =
      List.of(Percentile.P50, Percentile.P90, Percentile.P95, Percentile.P99, Percentile.P999);

  public Statistic {
    further = Collections.unmodifiableMap(new TreeMap<>(further));
  }

  /** Null also if the scenario did not ask for it. */
  public @Nullable Double at(Percentile percentile) {
    return switch (percentile.key()) {
      case "p50" -> p50;
      case "p90" -> p90;
      case "p95" -> p95;
      case "p99" -> p99;
      case "p999" -> p999;
      default -> further.get(percentile.key());
    };
  }

  public Statistic with(Confidence other) {
    return new Statistic(
        count, trials, unfinished, min, mean, p50, p90, p95, p99, p999, max, other, curve, further);
  }

  /**
   * The 95% intervals of some of the parts.
   *
   * @param tooFew the parts with too few trials for 95%, whose interval stops at the values seen
   * @param further those of the other percentiles that the scenario asked for
   */
  public record Confidence(
      @Nullable Interval mean,
      @Nullable Interval p50,
      @Nullable Interval p99,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> tooFew,
      @JsonAnyGetter @JsonAnySetter Map<String, @Nullable Interval> further) {
    public static final String MEAN = "mean";

    /** The percentiles that have an interval in every statistic. */
    public static final List<Percentile> USUAL = List.of(Percentile.P50, Percentile.P99);

    public Confidence {
      tooFew = tooFew == null ? List.of() : List.copyOf(tooFew);
      further = Collections.unmodifiableMap(new TreeMap<>(further));
    }

    /** Null also if the scenario did not ask for it. */
    public @Nullable Interval of(Percentile percentile) {
      return switch (percentile.key()) {
        case "p50" -> p50;
        case "p99" -> p99;
        default -> further.get(percentile.key());
      };
    }

    public Confidence withMean(Interval other) {
      return new Confidence(other, p50, p99, tooFew, further);
    }
  }
}
