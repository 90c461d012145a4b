package electsim.core.engine;

import java.util.Arrays;

/**
 * The packets in flight, earliest first, as pairs of numbers: a time, and a key that breaks ties.
 */
final class PacketHeap {
  private long[] times = new long[64];
  private long[] keys = new long[64];
  private int size;

  PacketHeap() {
    clear();
  }

  void clear() {
    size = 0;
    times[0] = Long.MAX_VALUE;
  }

  long firstNanos() {
    return times[0];
  }

  long firstKey() {
    return keys[0];
  }

  /** Adds a packet whose key is above all earlier ones. */
  void add(long atNanos, long key) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      keys = Arrays.copyOf(keys, 2 * size);
    }
    int hole = size++;
    while (hole > 0 && atNanos < times[(hole - 1) >> 1]) {
      hole = move((hole - 1) >> 1, hole);
    }
    times[hole] = atNanos;
    keys[hole] = key;
  }

  void removeFirst() {
    int last = --size;
    if (last == 0) {
      times[0] = Long.MAX_VALUE;
      return;
    }
    int hole = 0;
    for (int child = 1; child < last; child = 2 * hole + 1) {
      if (child + 1 < last && precedes(child + 1, child)) {
        child++;
      }
      if (precedes(last, child)) {
        break;
      }
      hole = move(child, hole);
    }
    move(last, hole);
  }

  private int move(int from, int to) {
    times[to] = times[from];
    keys[to] = keys[from];
    return from;
  }

  private boolean precedes(int a, int b) {
    return times[a] < times[b] || (times[a] == times[b] && keys[a] < keys[b]);
  }
}
