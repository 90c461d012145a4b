package electsim.core.engine.clock;

import java.util.Objects;

/**
 * The deliveries in flight, earliest first. A small cluster has only a handful, for which a sorted
 * list is much quicker than a heap. So the earliest few are in a list, and any others in a
 * calendar.
 */
final class InFlight {
  private static final int MAX_LISTED = 12;

  private final DeliveryCalendar later;

  /** Ends the list, and never arrives. */
  private final Delivery end =
      new Delivery(-1) {
        @Override
        protected void arrive() {}
      };

  private Delivery first = end;
  private int listed;

  InFlight(DeliveryPool<?> pool) {
    later = new DeliveryCalendar(pool);
    end.dueNanos = Long.MAX_VALUE;
  }

  void clear() {
    first = end;
    listed = 0;
    later.clear();
  }

  /** The next to arrive. If there is none, one that is due at the end of time. */
  Delivery first() {
    return first;
  }

  void removeFirst() {
    first = after(first);
    if (--listed == 0 && !later.isEmpty()) {
      takeFromCalendar();
    }
  }

  /** Adds a delivery, behind those that are due at the same time. */
  void add(Delivery delivery) {
    long dueNanos = delivery.dueNanos;
    if (listed == MAX_LISTED || dueNanos >= later.firstNanos()) {
      addToCalendar(delivery);
      return;
    }
    listed++;
    Delivery next = first;
    if (dueNanos < next.dueNanos) {
      first = delivery;
    } else {
      Delivery previous;
      do {
        previous = next;
        next = after(previous);
      } while (dueNanos >= next.dueNanos);
      previous.following = delivery;
    }
    delivery.following = next;
  }

  private void addToCalendar(Delivery delivery) {
    later.add(delivery);
    if (listed == MAX_LISTED) {
      for (Delivery moved = first; moved != end; moved = after(moved)) {
        later.add(moved);
      }
      takeFromCalendar();
    }
  }

  private void takeFromCalendar() {
    first = later.removeFirst();
    first.following = end;
    listed = 1;
  }

  private static Delivery after(Delivery delivery) {
    return Objects.requireNonNull(delivery.following);
  }
}
