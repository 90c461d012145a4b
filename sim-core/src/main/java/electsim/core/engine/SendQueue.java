package electsim.core.engine;

import electsim.core.api.Message;
import electsim.core.model.Time;

/** A host's network card. It sends one packet at a time, to whichever peer. */
final class SendQueue {
  private final double bytesPerSecond;
  private long freeNanos = Long.MIN_VALUE;
  private long stoppedNanos = Long.MAX_VALUE;

  SendQueue(double bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Queues a packet, and gives the time at which its last byte leaves. */
  long add(Packet packet, long nowNanos) {
    double bytes = packet.carriesMessage() ? packet.message.sizeBytes() : Message.HEADER_BYTES;
    long waitNanos = Math.max(freeNanos, nowNanos) - nowNanos;
    double sendNanos = bytes * Time.SECOND / bytesPerSecond;
    freeNanos = nowNanos + Math.round(Math.min(Time.LIMIT, waitNanos + sendNanos));
    packet.sendQueue = this;
    packet.departureNanos = freeNanos;
    return freeNanos;
  }

  void stop(long nowNanos) {
    stoppedNanos = nowNanos;
  }

  boolean lost(Packet packet) {
    return packet.departureNanos > stoppedNanos;
  }
}
