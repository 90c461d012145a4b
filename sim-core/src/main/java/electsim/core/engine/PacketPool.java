package electsim.core.engine;

import java.util.Arrays;

/** Hands out packets and takes them back, so that an event allocates nothing. */
final class PacketPool {
  /** The most packets that may exist at once. A trial that needs more is capped. */
  static final int CAPACITY = 1 << 24;

  /** Thrown past {@link #CAPACITY}. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** How many events had run in the stretch that this cut short. */
    long eventsBefore;
  }

  private Packet[] slots = new Packet[64];
  private int made;
  private int used;

  /** The slots that have been given back. Unlike a linked list, it can be read ahead. */
  private int[] free = new int[slots.length];

  private int freeCount;

  /** Takes every packet back. */
  void reset() {
    used = 0;
    freeCount = 0;
  }

  Packet inSlot(int slot) {
    return slots[slot];
  }

  Packet take(Packet.Kind kind, Machine from, Machine to) {
    Packet packet = take();
    packet.kind = kind;
    packet.plain = false;
    packet.from = from;
    packet.to = to;
    return packet;
  }

  Packet task(Packet.Kind kind, Runnable task) {
    Packet packet = take();
    packet.kind = kind;
    packet.task = task;
    return packet;
  }

  void release(Packet packet) {
    free[freeCount++] = packet.slot;
  }

  private Packet take() {
    if (freeCount > 0) {
      return slots[free[--freeCount]];
    }
    if (used == made) {
      make();
    }
    return slots[used++];
  }

  private void make() {
    if (made == CAPACITY) {
      throw new Exhausted();
    }
    if (made == slots.length) {
      slots = Arrays.copyOf(slots, 2 * made);
      free = new int[slots.length];
    }
    slots[made] = new Packet(made);
    made++;
  }
}
