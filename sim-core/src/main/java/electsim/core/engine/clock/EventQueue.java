package electsim.core.engine.clock;

import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The virtual clock and what is due on it. Events of one instant run in the order they were set.
 */
public final class EventQueue {
  private final AlarmHeap alarms = new AlarmHeap();
  private final InFlight inFlight;
  private long nowNanos;
  private long limitNanos;
  private long lastDeliveryNanos;

  /** Rises with each event set. Its low bits are left free for a delivery's slot in the pool. */
  private long order;

  public EventQueue(DeliveryPool<?> pool) {
    this.inFlight = new InFlight(pool);
  }

  public void reset(long startNanos) {
    alarms.clear();
    inFlight.clear();
    nowNanos = startNanos;
    lastDeliveryNanos = startNanos;
    order = 0;
  }

  public long nowNanos() {
    return nowNanos;
  }

  public void setAfter(Alarm alarm, long delayNanos) {
    alarms.set(alarm, nowNanos + delayNanos, order += DeliveryPool.CAPACITY);
  }

  public void deliverAt(Delivery delivery, long atNanos) {
    delivery.dueNanos = atNanos;
    delivery.order = order += DeliveryPool.CAPACITY;
    lastDeliveryNanos = Math.max(lastDeliveryNanos, atNanos);
    inFlight.add(delivery);
  }

  Stream<Alarm> setAlarms() {
    return alarms.setAlarms();
  }

  /** No delivery is due after this. */
  long lastDeliveryNanos() {
    return lastDeliveryNanos;
  }

  void bringForward(Alarm alarm, long nanos) {
    alarms.set(alarm, alarm.dueNanos - nanos, alarm.order);
  }

  /**
   * Moves the clock on if nothing is due meanwhile, and tells whether it did. That saves the event
   * that would end the wait. Only an event that has nothing left to do before then may ask.
   */
  public boolean tryToPass(long delayNanos) {
    long thenNanos = nowNanos + delayNanos;
    if (thenNanos
        >= Math.min(limitNanos, Math.min(inFlight.first().dueNanos, alarms.firstNanos()))) {
      return false;
    }
    nowNanos = thenNanos;
    return true;
  }

  /**
   * Runs events until one leaves {@code pause} true, or for the most that are allowed, and tells
   * how many ran. Once none is due before the limit, it moves the clock there.
   */
  public long runBefore(long limitNanos, long mostEvents, BooleanSupplier pause) {
    this.limitNanos = limitNanos;
    long events = 0;
    try {
      do {
        Delivery delivery = inFlight.first();
        long dueNanos = delivery.dueNanos;
        if (dueNanos < alarms.firstNanos() || !ringAlarmBefore(delivery, limitNanos)) {
          if (dueNanos >= limitNanos) {
            nowNanos = limitNanos;
            break;
          }
          inFlight.removeFirst();
          nowNanos = dueNanos;
          delivery.arrive();
        }
      } while (++events < mostEvents && !pause.getAsBoolean());
    } catch (DeliveryPool.Exhausted cap) {
      cap.eventsBefore = events;
      throw cap;
    }
    return events;
  }

  private boolean ringAlarmBefore(Delivery delivery, long limitNanos) {
    while (alarms.firstNanos() < limitNanos && alarms.firstNanos() <= delivery.dueNanos) {
      Alarm alarm = alarms.first();
      if (alarm.order != alarm.filedOrder) {
        alarms.refileFirst();
      } else if (alarm.dueNanos == delivery.dueNanos && delivery.order < alarm.order) {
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
