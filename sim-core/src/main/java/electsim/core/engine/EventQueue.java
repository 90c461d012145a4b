package electsim.core.engine;

import java.util.function.Consumer;

/**
 * The virtual clock and what is due on it. Events of one instant run in the order they were set.
 */
final class EventQueue {
  private final AlarmHeap alarms = new AlarmHeap();
  private final PacketHeap inFlight = new PacketHeap();
  private final PacketPool pool;
  private final Consumer<Packet> onArrival;
  private long nowNanos;

  /** Rises with each event set. Its low bits are left free for a packet's slot in the pool. */
  private long order;

  EventQueue(PacketPool pool, Consumer<Packet> onArrival) {
    this.pool = pool;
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
    inFlight.add(atNanos, (order += PacketPool.CAPACITY) | packet.slot);
  }

  /** Runs the next event. If none is due before the limit, moves the clock there and says false. */
  boolean stepBefore(long limitNanos) {
    while (true) {
      long packetNanos = inFlight.firstNanos();
      long alarmNanos = alarms.firstNanos();
      if (packetNanos >= limitNanos && alarmNanos >= limitNanos) {
        nowNanos = limitNanos;
        return false;
      }
      if (packetNanos < alarmNanos
          || (packetNanos == alarmNanos && inFlight.firstKey() < alarms.first().filedOrder)) {
        Packet packet = pool.inSlot((int) inFlight.firstKey() & (PacketPool.CAPACITY - 1));
        inFlight.removeFirst();
        nowNanos = packetNanos;
        onArrival.accept(packet);
        return true;
      }
      Alarm alarm = alarms.first();
      if (alarm.order == alarm.filedOrder) {
        nowNanos = alarmNanos;
        alarm.silence();
        alarm.ring();
        return true;
      }
      alarms.refileFirst();
    }
  }
}
