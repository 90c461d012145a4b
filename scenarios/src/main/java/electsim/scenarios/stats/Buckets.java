package electsim.scenarios.stats;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/**
 * A long for each bucket of a logarithmic scale. Values below 2,048 have a bucket each, and no
 * bucket is wider than 1/1,024 of its values. Only the pages in use take memory, which is what lets
 * a sweep keep some twenty histograms for each of thousands of cases at little cost.
 */
final class Buckets implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int PRECISION_BITS = 10;
  private static final int PAGE_BITS = 8;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private final long[][] pages = new long[(of(Long.MAX_VALUE) >> PAGE_BITS) + 1][];

  /** The bucket of a value from zero up. */
  static int of(long value) {
    int shift = Math.max(0, 63 - PRECISION_BITS - Long.numberOfLeadingZeros(value));
    return (shift << PRECISION_BITS) + (int) (value >> shift);
  }

  static long lowest(int bucket) {
    int shift = shift(bucket);
    return (long) (bucket - (shift << PRECISION_BITS)) << shift;
  }

  static long highest(int bucket) {
    return lowest(bucket) + ((1L << shift(bucket)) - 1);
  }

  private static int shift(int bucket) {
    return Math.max(0, (bucket >> PRECISION_BITS) - 1);
  }

  long get(int bucket) {
    long[] page = pages[bucket >> PAGE_BITS];
    return page == null ? 0 : page[bucket & (PAGE_SIZE - 1)];
  }

  void set(int bucket, long content) {
    page(bucket >> PAGE_BITS)[bucket & (PAGE_SIZE - 1)] = content;
  }

  /** Adds one, and returns what the bucket held before. */
  long increment(int bucket) {
    return page(bucket >> PAGE_BITS)[bucket & (PAGE_SIZE - 1)]++;
  }

  void add(int bucket, long amount) {
    page(bucket >> PAGE_BITS)[bucket & (PAGE_SIZE - 1)] += amount;
  }

  /** The sum of what the buckets hold, up to and with {@code last}. */
  BigInteger sumThrough(int last) {
    ExactSum sum = new ExactSum();
    for (int number = 0; number <= last >> PAGE_BITS; number++) {
      int size = Math.min(PAGE_SIZE, last + 1 - (number << PAGE_BITS));
      for (int i = 0; pages[number] != null && i < size; i++) {
        sum.add(pages[number][i]);
      }
    }
    return sum.value();
  }

  private long[] page(int number) {
    long[] page = pages[number];
    if (page == null) {
      page = new long[PAGE_SIZE];
      pages[number] = page;
    }
    return page;
  }

  /** The buckets that hold something other than zero, ascending. */
  int[] used() {
    IntStream.Builder used = IntStream.builder();
    for (int number = 0; number < pages.length; number++) {
      for (int i = 0; pages[number] != null && i < PAGE_SIZE; i++) {
        if (pages[number][i] != 0) {
          used.add((number << PAGE_BITS) + i);
        }
      }
    }
    return used.build().toArray();
  }

  /** Takes in the other's contents, combining them where both hold something. */
  void merge(Buckets other, LongBinaryOperator combine) {
    for (int bucket : other.used()) {
      long own = get(bucket);
      set(bucket, own == 0 ? other.get(bucket) : combine.applyAsLong(own, other.get(bucket)));
    }
  }
}
