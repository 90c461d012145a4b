package electsim.core.engine.tcp;

import electsim.core.model.Time;

/**
 * The smoothed round trip, and the retransmission timeout that follows from it (RFC 6298). Linux
 * departs from the RFC twice: its minimum bounds the margin for variation, not the whole timeout,
 * and a sample that falls short adds little to that margin.
 */
public final class RoundTrip {
  private final long minRtoNanos;
  private final long maxRtoNanos;
  private long smoothedNanos;
  private long deviationNanos;
  private long marginNanos;
  private long leastNanos;
  private long rtoNanos;

  /** Starts as on a connection that has long had this round trip. */
  public RoundTrip(long usualNanos, long minRtoNanos, long maxRtoNanos) {
    this.minRtoNanos = minRtoNanos;
    this.maxRtoNanos = maxRtoNanos;
    smoothedNanos = usualNanos;
    leastNanos = usualNanos;
    marginNanos = minRtoNanos;
    rtoNanos = Math.min(smoothedNanos + marginNanos, maxRtoNanos);
  }

  /** Section 2.3. Only a new sample ends the back-off (section 5). */
  void sample(long nanos) {
    long error = nanos - smoothedNanos;
    long change = Math.abs(error) - deviationNanos;
    smoothedNanos += error / 8;
    deviationNanos += error < 0 && change > 0 ? change / 32 : change / 4;
    long wantedNanos = Math.max(minRtoNanos, 4 * deviationNanos);
    marginNanos = Math.max(wantedNanos, marginNanos - (marginNanos - wantedNanos) / 4);
    leastNanos = Math.min(leastNanos, nanos);
    rtoNanos = Math.min(smoothedNanos + marginNanos, maxRtoNanos);
  }

  /** Section 5.5. */
  void backOff() {
    rtoNanos = Math.min(2 * KernelClock.wholeTicks(rtoNanos), maxRtoNanos);
  }

  long rtoNanos() {
    return rtoNanos;
  }

  long leastNanos() {
    return leastNanos;
  }

  /** RFC 8985, section 7.2. The acknowledgement of a lone segment might be a delayed one. */
  long probeNanos(boolean lone) {
    return 2 * smoothedNanos + (lone ? minRtoNanos : Time.millis(2));
  }
}
