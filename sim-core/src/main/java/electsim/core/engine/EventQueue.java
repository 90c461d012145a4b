package electsim.core.engine;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The virtual clock and what is due on it. Events of one instant run in the order they were set.
 */
final class EventQueue {
  private final AlarmHeap alarms = new AlarmHeap();
  private final InFlight inFlight;
  private final Consumer<Packet> onArrival;
  private long nowNanos;

  /** Rises with each event set. Its low bits are left free for a packet's slot in the pool. */
  private long order;

  EventQueue(PacketPool pool, Consumer<Packet> onArrival) {
    this.inFlight = new InFlight(pool);
    this.onArrival = onArrival;
  }

  void reset(long startNanos) {
    alarms.clear();
    inFlight.clear();
    nowNanos = startNanos;
    order = 0;
  }

  long nowNanos() {
    return nowNanos;
  }

  void setAfter(Alarm alarm, long delayNanos) {
    alarms.set(alarm, nowNanos + delayNanos, order += PacketPool.CAPACITY);
  }

  void deliverAt(Packet packet, long atNanos) {
    packet.dueNanos = atNanos;
    packet.order = order += PacketPool.CAPACITY;
    inFlight.add(packet);
  }

  /**
   * Runs events until one leaves {@code pause} true, or for the most that are allowed, and tells
   * how many ran. Once none is due before the limit, it moves the clock there.
   */
  long runBefore(long limitNanos, long mostEvents, BooleanSupplier pause) {
    long events = 0;
    try {
      do {
        Packet packet = inFlight.first();
        long dueNanos = packet.dueNanos;
        if (dueNanos < alarms.firstNanos() || !ringAlarmBefore(packet, limitNanos)) {
          if (dueNanos >= limitNanos) {
            nowNanos = limitNanos;
            break;
          }
          inFlight.removeFirst();
          nowNanos = dueNanos;
          onArrival.accept(packet);
        }
      } while (++events < mostEvents && !pause.getAsBoolean());
    } catch (PacketPool.Exhausted cap) {
      cap.eventsBefore = events;
      throw cap;
    }
    return events;
  }

  private boolean ringAlarmBefore(Packet packet, long limitNanos) {
    while (alarms.firstNanos() < limitNanos && alarms.firstNanos() <= packet.dueNanos) {
      Alarm alarm = alarms.first();
      if (alarm.order != alarm.filedOrder) {
        alarms.refileFirst();
      } else if (alarm.dueNanos == packet.dueNanos && packet.order < alarm.order) {
        return false;
      } else {
        nowNanos = alarm.dueNanos;
        alarm.silence();
        alarm.ring();
        return true;
      }
    }
    return false;
  }
}
