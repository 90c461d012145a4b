package electsim.core.result;

import java.io.Serializable;

/**
 * What clients saw in one of the equal parts of a duration.
 *
 * @param writes acknowledged within it
 * @param reads answered within it
 * @param succeeded requests that fell due within it and, sooner or later, succeeded
 * @param failed the other requests that fell due within it
 * @param latencyMicros the sum over those that succeeded
 */
public record Slice(
    long writes, long reads, long succeeded, long failed, long latencyMicros, long maxLatencyMicros)
    implements Serializable {
  /** How many slices make a duration. */
  public static final int COUNT = 200;

  /** The same part of the duration, over the trials of both. */
  public Slice plus(Slice other) {
    return new Slice(
        writes + other.writes,
        reads + other.reads,
        succeeded + other.succeeded,
        failed + other.failed,
        latencyMicros + other.latencyMicros,
        Math.max(maxLatencyMicros, other.maxLatencyMicros));
  }
}
