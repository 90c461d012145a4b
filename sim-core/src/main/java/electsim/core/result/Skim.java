package electsim.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trial measured that jumped over its quiet time. Times count the jumps, so they are those
 * of the setup's faults. Each jump is credited with what happened in a sample of the time before
 * it, in proportion.
 *
 * @param simulatedNanos the part of the duration that was not skipped
 * @param cap the limit at which it stopped early; null if it did not
 * @param downtimes in which not just one leader served or, if clients make requests, in which they
 *     were kept waiting. One that is open at the end of the duration ends there.
 * @param needlessElections an entry for each that was simulated, and another for its likes in a
 *     jump
 * @param procedure null unless the setup has one
 */
public record Skim(
    long simulatedNanos,
    long events,
    @Nullable Cap cap,
    List<Jump> jumps,
    List<Downtime> downtimes,
    List<Spread> needlessElections,
    Violations violations,
    @Nullable ProcedureFigures procedure) {

  /** Time that was skipped, and the length of the sample that stands for it. */
  public record Jump(long fromNanos, long toNanos, long sampleNanos) {
    /** How many events in the jump each one in the sample stands for. */
    public double weight() {
      return (double) (toNanos - fromNanos) / sampleNanos;
    }

    /** What an amount in the sample comes to in the jump. */
    public Spread scaled(double amount) {
      return new Spread(fromNanos, toNanos, amount * weight());
    }
  }
}
