package electsim.core.engine.network;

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
    long bytes = packet.carriesMessage() ? packet.message.sizeBytes() : Message.HEADER_BYTES;
    packet.sendQueue = this;
    packet.departureNanos = add(bytes, nowNanos);
    return packet.departureNanos;
  }

  long add(long bytes, long nowNanos) {
    long waitNanos = Math.max(freeNanos, nowNanos) - nowNanos;
    double sendNanos = (double) bytes * Time.SECOND / bytesPerSecond;
    freeNanos = nowNanos + Math.round(Math.min(Time.LIMIT, waitNanos + sendNanos));
    return freeNanos;
  }

  void stop(long nowNanos) {
    stoppedNanos = nowNanos;
  }

  /** Whether the host died while the packet was still waiting here. */
  boolean lost(Packet packet) {
    return packet.departureNanos > stoppedNanos;
  }
}
