package electsim.core.engine;

import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue, linked through its packets so that it allocates nothing. */
final class PacketList {
  private @Nullable Packet first;
  private @Nullable Packet last;

  void clear() {
    first = null;
    last = null;
  }

  boolean isEmpty() {
    return first == null;
  }

  @Nullable Packet peek() {
    return first;
  }

  void add(Packet packet) {
    packet.next = null;
    if (last == null) {
      first = packet;
    } else {
      last.next = packet;
    }
    last = packet;
  }

  @Nullable Packet poll() {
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
