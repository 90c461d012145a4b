package electsim.scenarios.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The spread of one figure. A part is null if {@code count} is 0, or if unfinished outages make it
 * unknowable, which is to say that it lies beyond the trial's limit.
 *
 * @param count how many values there were, the unfinished included
 * @param unfinished how many of them a trial's end cut short; these rank above all others
 * @param curve for the times and rounds of outages, and the times that clients see
 */
public record Statistic(
    long count,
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
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Curve curve) {

  public Statistic with(Confidence other) {
    return new Statistic(count, unfinished, min, mean, p50, p90, p95, p99, p999, max, other, curve);
  }

  /**
   * The 95% intervals of three of the parts.
   *
   * @param tooFew the parts with too few values for 95%, whose interval stops at the values seen
   */
  public record Confidence(
      @Nullable Interval mean,
      @Nullable Interval p50,
      @Nullable Interval p99,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> tooFew) {
    public Confidence {
      tooFew = tooFew == null ? List.of() : List.copyOf(tooFew);
    }
  }
}
