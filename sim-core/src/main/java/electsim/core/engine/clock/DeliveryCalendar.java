package electsim.core.engine.clock;

import java.util.Arrays;

/**
 * Any number of deliveries, earliest first. A heap of millions would miss the cache at each level,
 * so only the next few hundred are in one. The others wait unsorted, in buckets by the highest bit
 * in which their time differs from a base (a radix heap), and a bucket is split when its turn
 * comes.
 */
final class DeliveryCalendar {
  private static final int BATCH = 256;
  private static final int ROOM = 16 * BATCH;
  private static final int ALL_BITS = Long.SIZE;

  private final DeliveryPool<?> pool;
  private final DeliveryHeap soon = new DeliveryHeap();
  private final DeliveryKeys[] buckets = new DeliveryKeys[ALL_BITS + 1];
  private int bucketed;
  private long baseNanos;

  /** A delivery goes to the heap if its time differs from the base in just so many low bits. */
  private int soonBits = ALL_BITS;

  private int heapLimit = ROOM;
  private long firstNanos = Long.MAX_VALUE;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch.
  private int prefetched;

  DeliveryCalendar(DeliveryPool<?> pool) {
    this.pool = pool;
    Arrays.setAll(buckets, bits -> new DeliveryKeys());
  }

  void clear() {
    if (bucketed > 0) {
      for (DeliveryKeys bucket : buckets) {
        bucket.size = 0;
      }
    }
    bucketed = 0;
    soon.size = 0;
    soonBits = ALL_BITS;
    firstNanos = Long.MAX_VALUE;
  }

  boolean isEmpty() {
    return soon.size == 0;
  }

  long firstNanos() {
    return firstNanos;
  }

  void add(Delivery delivery) {
    long nanos = delivery.dueNanos;
    if (nanos > baseNanos && differingBits(nanos) > soonBits) {
      file(nanos, delivery.order | delivery.slot);
      return;
    }
    soon.add(nanos, delivery.order | delivery.slot);
    firstNanos = soon.nanos(0);
    if (soon.size > heapLimit) {
      rebase();
    }
  }

  Delivery removeFirst() {
    Delivery first = pool.inSlot(soon.slot(0));
    soon.removeFirst();
    if (soon.size == 0) {
      refill();
    }
    firstNanos = soon.size == 0 ? Long.MAX_VALUE : soon.nanos(0);
    return first;
  }

  /** The heap has outgrown the cache. Files everything anew, from the earliest delivery. */
  private void rebase() {
    for (DeliveryKeys bucket : buckets) {
      for (int i = 0; i < bucket.size; i++) {
        soon.set(soon.grow(), bucket.nanos(i), bucket.key(i));
      }
      bucket.size = 0;
    }
    bucketed = 0;
    baseNanos = firstNanos;
    fileAll(soon);
    refill();
  }

  /** Splits the earliest bucket until one is small enough, and moves that to the empty heap. */
  private void refill() {
    soonBits = ALL_BITS;
    int bits = 0;
    while (bucketed > 0 && soon.size == 0) {
      DeliveryKeys bucket = buckets[bits];
      if (bucket.size == 0) {
        bits++;
        continue;
      }
      baseNanos = bucket.earliestNanos();
      bucketed -= bucket.size;
      if (bucket.size <= BATCH || bits == 0) {
        soonBits = Math.max(0, bits - 1);
        take(bucket);
      } else {
        fileAll(bucket);
        bits = 0;
      }
    }
    // A rebase costs as much as there are deliveries, so it must wait for enough new ones.
    heapLimit = ROOM + 2 * soon.size + bucketed / 8;
  }

  /** Reading a batch of deliveries in a row lets their cache misses overlap. */
  private void take(DeliveryKeys bucket) {
    int sum = 0;
    for (int i = 0; i < bucket.size; i++) {
      sum += pool.inSlot(bucket.slot(i)).prefetch();
    }
    prefetched = sum;
    for (int i = 0; i < bucket.size; i++) {
      soon.add(bucket.nanos(i), bucket.key(i));
    }
    bucket.size = 0;
  }

  private void fileAll(DeliveryKeys deliveries) {
    for (int i = 0; i < deliveries.size; i++) {
      file(deliveries.nanos(i), deliveries.key(i));
    }
    deliveries.size = 0;
  }

  private void file(long nanos, long key) {
    DeliveryKeys bucket = buckets[differingBits(nanos)];
    bucket.set(bucket.grow(), nanos, key);
    bucketed++;
  }

  private int differingBits(long nanos) {
    return Long.SIZE - Long.numberOfLeadingZeros(nanos ^ baseNanos);
  }
}
