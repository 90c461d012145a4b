package electsim.core.engine.host;

import electsim.core.engine.clock.Alarm;
import electsim.core.engine.clock.EventQueue;
import electsim.core.model.Rng;
import electsim.core.model.Time;

/** A machine's own clock, which may run fast or slow. */
final class NodeClock {
  /** Longer than any trial, and short enough not to overflow. */
  private static final long MAX_DELAY_NANOS = 10 * Time.LIMIT;

  private final EventQueue queue;
  private final double maxError;
  private final boolean exact;
  private double error;

  NodeClock(EventQueue queue, double maxError) {
    this.queue = queue;
    this.maxError = maxError;
    this.exact = maxError == 0;
  }

  void reset(Rng rng) {
    if (!exact) {
      error = maxError * (2 * rng.nextDouble() - 1);
    }
  }

  long nowNanos() {
    long nowNanos = queue.nowNanos();
    return exact ? nowNanos : nowNanos + Math.round(nowNanos * error);
  }

  /** Sets an alarm for when this clock has moved on by the delay. */
  void setAfter(Alarm alarm, long delayNanos) {
    long nanos = delayNanos < 0 ? 0 : delayNanos > MAX_DELAY_NANOS ? MAX_DELAY_NANOS : delayNanos;
    queue.setAfter(alarm, exact ? nanos : (long) Math.ceil(nanos / (1 + error)));
  }
}
