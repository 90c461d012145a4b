package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.clock.DeliveryPool;
import org.jspecify.annotations.Nullable;

/** The packets of a trial. One that has been released is the next to be used. */
public final class PacketPool extends DeliveryPool<Packet> {
  private @Nullable Packet released;

  @Override
  public void reset() {
    super.reset();
    released = null;
  }

  public void release(Packet packet) {
    packet.next = released;
    released = packet;
  }

  private Packet take() {
    Packet packet = released;
    if (packet == null) {
      return takeUnused();
    }
    released = packet.next;
    return packet;
  }

  public Packet task(Packet.Kind kind, Runnable task) {
    Packet packet = take();
    packet.kind = kind;
    packet.arrivesAlone = false;
    packet.task = task;
    return packet;
  }

  Packet take(Packet.Kind kind, Endpoint from, Endpoint to, Message message) {
    Packet packet = take();
    packet.kind = kind;
    packet.arrivesAlone = false;
    packet.rides = false;
    packet.from = from;
    packet.to = to;
    packet.message = message;
    return packet;
  }

  Packet carrier(Endpoint host, Alarm alarm) {
    Packet packet = take();
    packet.kind = Packet.Kind.ALARM;
    packet.to = host;
    packet.alarm = alarm;
    return packet;
  }

  @Override
  protected Packet make(int slot) {
    return new Packet(slot);
  }
}
