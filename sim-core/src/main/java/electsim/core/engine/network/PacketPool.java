package electsim.core.engine.network;

import electsim.core.engine.clock.DeliveryPool;

/** The packets of a trial. */
public final class PacketPool extends DeliveryPool<Packet> {
  public Packet task(Packet.Kind kind, Runnable task) {
    Packet packet = take();
    packet.kind = kind;
    packet.arrivesAlone = false;
    packet.task = task;
    return packet;
  }

  Packet take(Packet.Kind kind, Endpoint from, Endpoint to) {
    Packet packet = take();
    packet.kind = kind;
    packet.arrivesAlone = false;
    packet.plain = false;
    packet.rides = false;
    packet.from = from;
    packet.to = to;
    return packet;
  }

  @Override
  protected Packet make(int slot) {
    return new Packet(slot);
  }
}
