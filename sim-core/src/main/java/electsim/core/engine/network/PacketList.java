package electsim.core.engine.network;

import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue, linked through its packets so that it allocates nothing. */
public final class PacketList {
  private @Nullable Packet first;
  private @Nullable Packet last;

  public void clear() {
    first = null;
    last = null;
  }

  public boolean isEmpty() {
    return first == null;
  }

  public @Nullable Packet peek() {
    return first;
  }

  public void add(Packet packet) {
    packet.next = null;
    if (last == null) {
      first = packet;
    } else {
      last.next = packet;
    }
    last = packet;
  }

  public @Nullable Packet poll() {
    Packet packet = first;
    if (packet != null) {
      first = packet.next;
      if (first == null) {
        last = null;
      }
    }
    return packet;
  }
}
