package electsim.core.engine.network;

import electsim.core.engine.clock.Alarm;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a TCP connection. Packets arrive in order, so a lost one holds up all behind it
 * until it is sent again, after a wait that doubles. Acknowledgements are not modelled.
 */
abstract class ByteStream {
  final Endpoint from;
  final Endpoint to;
  private long lastArrivalNanos = Long.MIN_VALUE;
  private @Nullable Stall stall;

  ByteStream(Endpoint from, Endpoint to) {
    this.from = from;
    this.to = to;
  }

  /** How long the stream may deliver nothing before it is given up. */
  abstract long patienceNanos();

  abstract void onGivenUp();

  /** Whether whatever would retransmit has died. */
  abstract boolean isOrphaned();

  final void transmit(Packet packet) {
    long arrivalNanos = attempt(packet);
    if (stall == null && arrivalNanos != Wire.LOST) {
      deliver(packet, arrivalNanos);
    } else {
      hold(packet, arrivalNanos);
    }
  }

  /** Keeps a packet that was lost, or that overtook a lost one. */
  final void hold(Packet packet, long arrivalNanos) {
    if (stall == null) {
      stall = new Stall();
    }
    packet.arrivalNanos = arrivalNanos;
    stall.waiting.add(packet);
    if (arrivalNanos == Wire.LOST && from.transport.tracer != null) {
      from.transport.tracer.delayed(packet);
    }
  }

  final void dropBacklog(String reason) {
    if (stall != null) {
      stall.silence();
      from.transport.dropAll(stall.waiting, reason);
      stall = null;
    }
  }

  private long attempt(Packet packet) {
    if (from == to) {
      return from.transport.nowNanos();
    }
    long arrivalNanos = from.transport.wire.attempt(packet);
    return to.answers() ? arrivalNanos : Wire.LOST;
  }

  private void deliver(Packet packet, long arrivalNanos) {
    lastArrivalNanos = Math.max(lastArrivalNanos, arrivalNanos);
    from.transport.queue.deliverAt(packet, lastArrivalNanos);
  }

  /** The retransmission timer, and the packets from the first lost one on. */
  private final class Stall extends Alarm {
    final PacketList waiting = new PacketList();
    private long rtoNanos;
    private long sinceNanos;

    Stall() {
      startAfresh();
    }

    @Override
    protected void ring() {
      Packet first = waiting.peek();
      if (first == null || isOrphaned()) {
        dropBacklog("its sender died");
      } else if (patienceLeftNanos() <= 0) {
        dropBacklog("the connection timed out");
        onGivenUp();
      } else if (retry(first)) {
        recover();
      } else {
        rtoNanos = Math.min(2 * rtoNanos, from.transport.network.maxRtoNanos());
        await();
      }
    }

    /** The first packet got through, so the other lost ones go again at once. */
    private void recover() {
      for (Packet packet = waiting.peek(); packet != null; packet = packet.next) {
        retry(packet);
      }
      for (Packet packet = waiting.peek(); packet != null; packet = waiting.peek()) {
        if (packet.arrivalNanos == Wire.LOST) {
          startAfresh();
          return;
        }
        waiting.poll();
        deliver(packet, packet.arrivalNanos);
      }
      stall = null;
    }

    private boolean retry(Packet packet) {
      if (packet.arrivalNanos == Wire.LOST) {
        packet.arrivalNanos = attempt(packet);
      }
      return packet.arrivalNanos != Wire.LOST;
    }

    private void startAfresh() {
      rtoNanos = from.transport.network.minRtoNanos();
      sinceNanos = from.transport.nowNanos();
      await();
    }

    private void await() {
      from.transport.queue.setAfter(this, Math.min(rtoNanos, patienceLeftNanos()));
    }

    private long patienceLeftNanos() {
      return sinceNanos + patienceNanos() - from.transport.nowNanos();
    }
  }
}
