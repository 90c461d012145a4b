package electsim.core.engine.network;

import electsim.core.model.Time;

/** A host's network card. It sends one packet at a time, to whichever peer. */
final class SendQueue {
  private final double bytesPerSecond;
  private long freeNanos = Long.MIN_VALUE;
  private long stoppedNanos = Long.MAX_VALUE;

  SendQueue(double bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Queues data, and gives the time at which its last byte leaves. */
  long add(long bytes, long nowNanos) {
    long waitNanos = Math.max(freeNanos, nowNanos) - nowNanos;
    double sendNanos = (double) bytes * Time.SECOND / bytesPerSecond;
    freeNanos = nowNanos + Math.round(Math.min(Time.LIMIT, waitNanos + sendNanos));
    return freeNanos;
  }

  void stop(long nowNanos) {
    stoppedNanos = nowNanos;
  }

  /** Whether the host died before a packet's turn to leave. */
  boolean lost(long departureNanos) {
    return departureNanos > stoppedNanos;
  }
}
