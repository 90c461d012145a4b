package electsim.core.engine;

import java.util.Arrays;

/**
 * A heap of packets, kept as pairs of numbers so that ordering millions touches none of them: the
 * time, then the order of sending with the packet's slot in its low bits. The four children of an
 * entry fill one cache line.
 */
final class PacketHeap {
  private static final int ARITY = 4;

  private final PacketPool pool;
  private long[] entries = new long[128];
  private int size;
  private long firstNanos = Long.MAX_VALUE;

  PacketHeap(PacketPool pool) {
    this.pool = pool;
  }

  void clear() {
    size = 0;
    firstNanos = Long.MAX_VALUE;
  }

  boolean isEmpty() {
    return size == 0;
  }

  long firstNanos() {
    return firstNanos;
  }

  void add(Packet packet) {
    if (2 * size == entries.length) {
      entries = Arrays.copyOf(entries, 4 * size);
    }
    rise(size++, packet.dueNanos, packet.order | packet.slot);
    firstNanos = entries[0];
  }

  Packet removeFirst() {
    Packet first = pool.inSlot((int) entries[1] & (PacketPool.CAPACITY - 1));
    size--;
    // The last entry belongs near the bottom, so the hole sinks all the way before it is filled.
    int hole = 0;
    for (int child = 1; child < size; child = ARITY * hole + 1) {
      int least = child;
      for (int other = child + 1; other < child + ARITY && other < size; other++) {
        least = precedes(entries[2 * other], entries[2 * other + 1], least) ? other : least;
      }
      hole = move(least, hole);
    }
    rise(hole, entries[2 * size], entries[2 * size + 1]);
    firstNanos = size == 0 ? Long.MAX_VALUE : entries[0];
    return first;
  }

  private void rise(int from, long nanos, long key) {
    int hole = from;
    while (hole > 0 && precedes(nanos, key, (hole - 1) / ARITY)) {
      hole = move((hole - 1) / ARITY, hole);
    }
    entries[2 * hole] = nanos;
    entries[2 * hole + 1] = key;
  }

  private int move(int from, int to) {
    entries[2 * to] = entries[2 * from];
    entries[2 * to + 1] = entries[2 * from + 1];
    return from;
  }

  private boolean precedes(long nanos, long key, int other) {
    return nanos == entries[2 * other] ? key < entries[2 * other + 1] : nanos < entries[2 * other];
  }
}
