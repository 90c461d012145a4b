package electsim.core.engine.clock;

import java.util.Arrays;

/**
 * A row of deliveries as pairs of numbers, so that ordering millions touches none of them: the
 * time, then the order of sending with the delivery's slot in its low bits.
 */
class DeliveryKeys {
  long[] pairs = new long[32];
  int size;

  final long nanos(int index) {
    return pairs[2 * index];
  }

  final long key(int index) {
    return pairs[2 * index + 1];
  }

  final int slot(int index) {
    return (int) key(index) & (DeliveryPool.CAPACITY - 1);
  }

  final void set(int index, long nanos, long key) {
    pairs[2 * index] = nanos;
    pairs[2 * index + 1] = key;
  }

  /** Makes room for one more at the end, and gives its index. */
  final int grow() {
    if (2 * size == pairs.length) {
      pairs = Arrays.copyOf(pairs, 4 * size);
    }
    return size++;
  }

  final long earliestNanos() {
    long earliest = Long.MAX_VALUE;
    for (int i = 0; i < size; i++) {
      earliest = Math.min(earliest, nanos(i));
    }
    return earliest;
  }
}
