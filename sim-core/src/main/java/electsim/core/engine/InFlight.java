package electsim.core.engine;

import java.util.Objects;

/**
 * The packets in flight, earliest first. A small cluster has only a handful, for which a sorted
 * list is much quicker than a heap. So the earliest few are in a list, and any others in a
 * calendar.
 */
final class InFlight {
  private static final int MAX_LISTED = 12;

  private final PacketCalendar later;

  /** Ends the list, and never arrives. */
  private final Packet end = new Packet(-1);

  private Packet first = end;
  private int listed;

  InFlight(PacketPool pool) {
    later = new PacketCalendar(pool);
    end.dueNanos = Long.MAX_VALUE;
  }

  void clear() {
    first = end;
    listed = 0;
    later.clear();
  }

  /** The next to arrive. If there is none, one that is due at the end of time. */
  Packet first() {
    return first;
  }

  void removeFirst() {
    first = after(first);
    if (--listed == 0 && !later.isEmpty()) {
      takeFromCalendar();
    }
  }

  /** Adds a packet, behind those that are due at the same time. */
  void add(Packet packet) {
    long dueNanos = packet.dueNanos;
    if (listed == MAX_LISTED || dueNanos >= later.firstNanos()) {
      addToCalendar(packet);
      return;
    }
    listed++;
    Packet next = first;
    if (dueNanos < next.dueNanos) {
      first = packet;
    } else {
      Packet previous;
      do {
        previous = next;
        next = after(previous);
      } while (dueNanos >= next.dueNanos);
      previous.next = packet;
    }
    packet.next = next;
  }

  private void addToCalendar(Packet packet) {
    later.add(packet);
    if (listed == MAX_LISTED) {
      for (Packet moved = first; moved != end; moved = after(moved)) {
        later.add(moved);
      }
      takeFromCalendar();
    }
  }

  private void takeFromCalendar() {
    first = later.removeFirst();
    first.next = end;
    listed = 1;
  }

  private static Packet after(Packet packet) {
    return Objects.requireNonNull(packet.next);
  }
}
