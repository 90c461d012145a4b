package electsim.core.engine.clock;

/** Deliveries in a heap whose entries have four children, which fill one cache line. */
final class DeliveryHeap extends DeliveryKeys {
  private static final int ARITY = 4;

  void add(long nanos, long key) {
    rise(grow(), nanos, key);
  }

  /** The last entry belongs near the bottom, so the hole sinks all the way before it is filled. */
  void removeFirst() {
    size--;
    int hole = 0;
    for (int child = 1; child < size; child = ARITY * hole + 1) {
      int least = child;
      for (int other = child + 1; other < child + ARITY && other < size; other++) {
        least = precedes(nanos(other), key(other), least) ? other : least;
      }
      hole = move(least, hole);
    }
    rise(hole, nanos(size), key(size));
  }

  private void rise(int from, long nanos, long key) {
    int hole = from;
    while (hole > 0 && precedes(nanos, key, (hole - 1) / ARITY)) {
      hole = move((hole - 1) / ARITY, hole);
    }
    set(hole, nanos, key);
  }

  private int move(int from, int to) {
    set(to, nanos(from), key(from));
    return from;
  }

  private boolean precedes(long nanos, long key, int other) {
    return nanos == nanos(other) ? key < key(other) : nanos < nanos(other);
  }
}
