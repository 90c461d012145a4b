package electsim.core.engine;

import java.util.Arrays;

/**
 * Any number of packets, earliest first. A heap of millions would miss the cache at each level, so
 * only the next few hundred are in one. The others wait unsorted, in buckets by the highest bit in
 * which their time differs from a base (a radix heap), and a bucket is split when its turn comes.
 */
final class PacketCalendar {
  private static final int BATCH = 256;
  private static final int ROOM = 16 * BATCH;
  private static final int ALL_BITS = Long.SIZE;

  private final PacketPool pool;
  private final PacketHeap soon = new PacketHeap();
  private final PacketKeys[] buckets = new PacketKeys[ALL_BITS + 1];
  private int bucketed;
  private long baseNanos;

  /** A packet goes to the heap if its time differs from the base in just so many low bits. */
  private int soonBits = ALL_BITS;

  private int heapLimit = ROOM;
  private long firstNanos = Long.MAX_VALUE;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch.
  private int prefetched;

  PacketCalendar(PacketPool pool) {
    this.pool = pool;
    Arrays.setAll(buckets, bits -> new PacketKeys());
  }

  void clear() {
    if (bucketed > 0) {
      for (PacketKeys bucket : buckets) {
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

  void add(Packet packet) {
    long nanos = packet.dueNanos;
    if (nanos > baseNanos && differingBits(nanos) > soonBits) {
      file(nanos, packet.order | packet.slot);
      return;
    }
    soon.add(nanos, packet.order | packet.slot);
    firstNanos = soon.nanos(0);
    if (soon.size > heapLimit) {
      rebase();
    }
  }

  Packet removeFirst() {
    Packet first = pool.inSlot(soon.slot(0));
    soon.removeFirst();
    if (soon.size == 0) {
      refill();
    }
    firstNanos = soon.size == 0 ? Long.MAX_VALUE : soon.nanos(0);
    return first;
  }

  /** The heap has outgrown the cache. Files everything anew, from the earliest packet. */
  private void rebase() {
    for (PacketKeys bucket : buckets) {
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
      PacketKeys bucket = buckets[bits];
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
    // A rebase costs as much as there are packets, so it must wait for enough new ones.
    heapLimit = ROOM + 2 * soon.size + bucketed / 8;
  }

  /** Reading a batch of packets in a row lets their cache misses overlap. */
  private void take(PacketKeys bucket) {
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

  private void fileAll(PacketKeys packets) {
    for (int i = 0; i < packets.size; i++) {
      file(packets.nanos(i), packets.key(i));
    }
    packets.size = 0;
  }

  private void file(long nanos, long key) {
    PacketKeys bucket = buckets[differingBits(nanos)];
    bucket.set(bucket.grow(), nanos, key);
    bucketed++;
  }

  private int differingBits(long nanos) {
    return Long.SIZE - Long.numberOfLeadingZeros(nanos ^ baseNanos);
  }
}
