package electsim.core.engine.clock;

import java.util.stream.Stream;

/**
 * The virtual clock and what is due on it. Events of one instant run in the order they were set.
 */
public final class EventQueue {
  private final AlarmHeap alarms = new AlarmHeap();
  private final InFlight inFlight;
  private long nowNanos;
  private long limitNanos;
  private long events;
  private long lastEvent;

  /** Rises with each event set. Its low bits are left free for a delivery's slot in the pool. */
  private long order;

  public EventQueue(DeliveryPool<?> pool) {
    this.inFlight = new InFlight(pool);
  }

  public void reset(long startNanos) {
    alarms.clear();
    inFlight.clear();
    nowNanos = startNanos;
    order = 0;
  }

  public long nowNanos() {
    return nowNanos;
  }

  public void setAfter(Alarm alarm, long delayNanos) {
    alarms.set(alarm, nowNanos + delayNanos, order += DeliveryPool.CAPACITY);
  }

  /**
   * Sets an alarm that a delivery is to {@linkplain Delivery#ring ring}. For a short wait that is
   * quicker than rising past all the timers. A {@link #reset} leaves it set, but it never rings.
   */
  public void setAfter(Alarm alarm, long delayNanos, Delivery carrier) {
    deliverAt(carrier, nowNanos + delayNanos);
    alarm.dueNanos = carrier.dueNanos;
    alarm.order = carrier.order;
  }

  public void deliverAt(Delivery delivery, long atNanos) {
    delivery.dueNanos = atNanos;
    delivery.order = order += DeliveryPool.CAPACITY;
    inFlight.add(delivery);
  }

  Stream<Alarm> setAlarms() {
    return alarms.setAlarms();
  }

  /** No delivery is due after this. */
  long lastDeliveryNanos() {
    return Math.max(nowNanos, inFlight.lastNanos());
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
    if (thenNanos >= inFlight.first().dueNanos
        || thenNanos >= alarms.firstNanos()
        || thenNanos >= limitNanos) {
      return false;
    }
    nowNanos = thenNanos;
    return true;
  }

  /** How many events have run since {@link #countAnew}. */
  public long events() {
    return events;
  }

  public void countAnew() {
    events = 0;
  }

  /**
   * Runs an event, and more until their count has reached {@code lastEvent}, or one of them asks
   * for a {@link #pause}. Once none is due before the limit, it moves the clock there.
   */
  public void runBefore(long limitNanos, long lastEvent) {
    this.limitNanos = limitNanos;
    this.lastEvent = lastEvent;
    do {
      Delivery delivery = inFlight.first();
      long dueNanos = delivery.dueNanos;
      if (dueNanos < alarms.firstNanos() || !ringAlarmBefore(delivery)) {
        if (dueNanos >= limitNanos) {
          nowNanos = limitNanos;
          return;
        }
        inFlight.removeFirst();
        nowNanos = dueNanos;
        delivery.arrive();
      }
    } while (++events < this.lastEvent);
  }

  /** Makes {@link #runBefore} return after the event that is running. */
  public void pause() {
    lastEvent = 0;
  }

  private boolean ringAlarmBefore(Delivery delivery) {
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
