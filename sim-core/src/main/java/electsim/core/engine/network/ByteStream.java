package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.engine.tcp.Segment;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a TCP connection. On a clean path nothing can be lost, so a packet is just given
 * its time of arrival, in order, and costs one event. On any other, a {@link TcpSession} carries
 * it.
 */
abstract class ByteStream {
  /** Linux stops retransmitting after about this long (tcp_retries2 = 15). */
  private static final long PATIENCE_NANOS = Time.seconds(924.6);

  // None is final: on ARM, a constructor that sets a final field ends with a memory barrier.
  Endpoint from;
  Endpoint to;
  Transport transport;

  /** Whether messages that are sent together leave in one packet. */
  boolean sharesPackets;

  /** When the last packet to get through arrived, or will. None may overtake it. */
  long lastArrivalNanos = Long.MIN_VALUE;

  private long lastSentNanos = Long.MIN_VALUE;

  /** The first message in the last packet. It is sized only if another wants to join it. */
  private Message opener = Packet.BARE;

  private long riderBytes;
  private @Nullable TcpSession session;

  ByteStream(Endpoint from, Endpoint to) {
    this.from = from;
    this.to = to;
    this.transport = from.transport;
  }

  /** Makes it as new, for another trial. */
  void renew() {
    lastArrivalNanos = Long.MIN_VALUE;
    lastSentNanos = Long.MIN_VALUE;
    session = null;
  }

  /** How long its data may go unacknowledged before it is given up. */
  long patienceNanos() {
    return PATIENCE_NANOS;
  }

  void onGivenUp() {}

  /** Whether whatever would retransmit has died. */
  abstract boolean isOrphaned();

  /** Has the other host answer with a reset if it has let the connection go, and tells if so. */
  boolean bounces() {
    return false;
  }

  /** Whether a fault that drops only messages drops its packets. */
  boolean isFiltered() {
    return false;
  }

  /** A session has brought the next packet to the other host. */
  void deliver(Packet packet) {
    transport.handOver(packet);
  }

  final void transmit(Packet packet) {
    boolean clean = session == null && transport.isClean(from, to);
    packet.rides = sharesPackets && joinsLastPacket(packet);
    if (!clean) {
      hold(packet);
      return;
    }
    long arrivalNanos = from == to ? transport.nowNanos() : transport.wire.attempt(packet);
    if (!packet.rides) {
      lastArrivalNanos = Math.max(lastArrivalNanos, arrivalNanos);
    }
    transport.queue.deliverAt(packet, lastArrivalNanos);
  }

  /** Keeps a packet until TCP has got it through. */
  final void hold(Packet packet) {
    if (session == null) {
      session = new TcpSession(this);
    }
    packet.arrivesAlone = false;
    session.write(packet);
  }

  final boolean hasSession() {
    return session != null;
  }

  /** Forgets TCP's state, and drops what it had not yet delivered. */
  final void dropBacklog(String reason) {
    if (session != null) {
      session.end(reason);
      session = null;
    }
  }

  private boolean joinsLastPacket(Packet packet) {
    long nowNanos = transport.nowNanos();
    if (nowNanos == lastSentNanos && nowNanos < lastArrivalNanos && packet.carriesMessage()) {
      long bytes = riderBytes + packet.dataBytes();
      if (Packet.dataBytes(opener) + bytes <= Segment.MAX_BYTES) {
        riderBytes = bytes;
        transport.counter.shared();
        return true;
      }
    }
    lastSentNanos = nowNanos;
    opener = packet.message;
    riderBytes = 0;
    return false;
  }
}
