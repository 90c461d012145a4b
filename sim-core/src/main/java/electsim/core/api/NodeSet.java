package electsim.core.api;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A mutable set of node ids, such as the votes that a candidate holds. */
public final class NodeSet {
  private static final long[] NO_WORDS = {};

  // Most clusters fit in the first word, which therefore needs no array.
  private long first;
  private long[] rest = NO_WORDS;
  private int size;

  /** A new set that holds one node, such as a candidate's own vote. */
  public static NodeSet of(int id) {
    NodeSet set = new NodeSet();
    set.add(id);
    return set;
  }

  /** A new set that holds these nodes. */
  public static NodeSet of(int[] ids) {
    NodeSet set = new NodeSet();
    for (int id : ids) {
      set.add(id);
    }
    return set;
  }

  public boolean contains(int id) {
    if (id >>> 6 == 0) {
      return (first & (1L << id)) != 0;
    }
    int word = (id >> 6) - 1;
    return id >= 0 && word < rest.length && (rest[word] & (1L << id)) != 0;
  }

  /** Adds a node, and tells whether it is new. */
  public boolean add(int id) {
    if (contains(id)) {
      return false;
    }
    flip(id);
    size++;
    return true;
  }

  /** Removes a node, and tells whether it was there. */
  public boolean remove(int id) {
    if (!contains(id)) {
      return false;
    }
    flip(id);
    size--;
    return true;
  }

  public void clear() {
    first = 0;
    Arrays.fill(rest, 0);
    size = 0;
  }

  public int size() {
    return size;
  }

  /** How many of these nodes are in the other set too. */
  int countIn(NodeSet other) {
    if (rest.length == 0 && (first & ~other.first) == 0) {
      return size;
    }
    int count = Long.bitCount(first & other.first);
    for (int word = Math.min(rest.length, other.rest.length) - 1; word >= 0; word--) {
      count += Long.bitCount(rest[word] & other.rest[word]);
    }
    return count;
  }

  /** A new set of those of these nodes that are in the other too. */
  NodeSet within(NodeSet other) {
    NodeSet both = new NodeSet();
    both.first = first & other.first;
    int words = Math.min(rest.length, other.rest.length);
    if (words > 0) {
      both.rest = new long[words];
      Arrays.setAll(both.rest, word -> rest[word] & other.rest[word]);
    }
    both.size = countIn(other);
    return both;
  }

  /** The ids in ascending order. */
  public IntStream stream() {
    return IntStream.range(0, (rest.length + 1) * Long.SIZE).filter(this::contains);
  }

  private void flip(int id) {
    if (id >>> 6 == 0) {
      first ^= 1L << id;
      return;
    }
    if (id < 0) {
      throw new IllegalArgumentException("not a node: " + id);
    }
    int word = (id >> 6) - 1;
    if (word >= rest.length) {
      rest = Arrays.copyOf(rest, word + 1);
    }
    rest[word] ^= 1L << id;
  }

  @Override
  public String toString() {
    return Arrays.toString(stream().toArray());
  }
}
