package electsim.core.engine.clock;

/**
 * The deliveries in flight, earliest first. A small cluster has only a handful, for which a sorted
 * list is much quicker than a heap. So the earliest few are in a list, and any others in a
 * calendar.
 */
final class InFlight {
  private static final int MAX_LISTED = 12;

  private final DeliveryCalendar later;

  /** Closes the list into a ring, and never arrives. */
  private final Delivery end;

  private int listed;

  /** The latest time that the calendar has held. */
  private long lastInCalendarNanos;

  InFlight(DeliveryPool<?> pool) {
    later = new DeliveryCalendar(pool);
    end = pool.make(-1);
    end.dueNanos = Long.MAX_VALUE;
  }

  void clear() {
    end.following = end;
    listed = 0;
    later.clear();
    lastInCalendarNanos = Long.MIN_VALUE;
  }

  /** The next to arrive. If there is none, one that is due at the end of time. */
  Delivery first() {
    return end.following;
  }

  /** When the last is due. If there is none, some time that has passed. */
  long lastNanos() {
    long lastNanos = lastInCalendarNanos;
    for (Delivery each = first(); each != end; each = each.following) {
      lastNanos = Math.max(lastNanos, each.dueNanos);
    }
    return lastNanos;
  }

  void removeFirst() {
    end.following = first().following;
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
    // Stopping at its place would be a branch that the processor cannot foresee.
    Delivery previous = end;
    for (Delivery each = first(); each != end; each = each.following) {
      previous = each.dueNanos <= dueNanos ? each : previous;
    }
    delivery.following = previous.following;
    previous.following = delivery;
  }

  private void addToCalendar(Delivery delivery) {
    lastInCalendarNanos = Math.max(lastNanos(), delivery.dueNanos);
    later.add(delivery);
    if (listed == MAX_LISTED) {
      for (Delivery moved = first(); moved != end; moved = moved.following) {
        later.add(moved);
      }
      takeFromCalendar();
    }
  }

  private void takeFromCalendar() {
    end.following = later.removeFirst();
    first().following = end;
    listed = 1;
  }
}
