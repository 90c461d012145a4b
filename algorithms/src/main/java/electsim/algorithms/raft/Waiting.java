package electsim.algorithms.raft;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A queue that costs nothing until something waits in it, as in most trials nothing ever does. Keep
 * what {@link #plus} returns.
 */
final class Waiting<T> {
  private static final Waiting<?> NONE = new Waiting<>();

  private final Deque<T> items = new ArrayDeque<>();

  private Waiting() {}

  @SuppressWarnings("unchecked") // It never holds anything.
  static <T> Waiting<T> none() {
    return (Waiting<T>) NONE;
  }

  Waiting<T> plus(T item) {
    Waiting<T> own = equals(NONE) ? new Waiting<>() : this;
    own.items.add(item);
    return own;
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  T first() {
    return items.element();
  }

  T take() {
    return items.remove();
  }
}
