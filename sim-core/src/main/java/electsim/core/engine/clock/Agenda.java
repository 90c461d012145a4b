package electsim.core.engine.clock;

import electsim.core.model.Time;

/**
 * When faults and the operator act. The agenda keeps a time of its own, which can skip ahead while
 * the cluster's clock stands still. Nodes, TCP and clients then notice nothing, except that the
 * next appointment comes sooner.
 */
public final class Agenda {
  private final EventQueue queue;
  private long skippedNanos;
  private long lastKeptNanos;

  public Agenda(EventQueue queue) {
    this.queue = queue;
  }

  public void reset() {
    skippedNanos = 0;
    lastKeptNanos = 0;
  }

  /** The cluster's time, and all that has been skipped. */
  public long nowNanos() {
    return queue.nowNanos() + skippedNanos;
  }

  /** An alarm that is set like any other, and that a skip brings nearer. */
  public Alarm appointment(Runnable action) {
    return new Appointment(action);
  }

  /** When an appointment was last kept, by the cluster's clock. */
  public long lastKeptNanos() {
    return lastKeptNanos;
  }

  /** How long it is until the next appointment; {@link Long#MAX_VALUE} if there is none. */
  public long untilNextNanos() {
    return queue
        .setAlarms()
        .filter(Appointment.class::isInstance)
        .mapToLong(alarm -> alarm.dueNanos - queue.nowNanos())
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /**
   * The longest wait that the cluster itself has before it, for a timer or for a packet. A timer of
   * half a year or more stands for never.
   */
  public long longestOtherWaitNanos() {
    return queue
        .setAlarms()
        .filter(alarm -> !(alarm instanceof Appointment))
        .mapToLong(alarm -> alarm.dueNanos - queue.nowNanos())
        .filter(nanos -> nanos < Time.LIMIT / 2)
        .reduce(queue.lastDeliveryNanos() - queue.nowNanos(), Math::max);
  }

  /** Skips at most the time until the next appointment. */
  public void skip(long nanos) {
    skippedNanos += nanos;
    for (Alarm alarm : queue.setAlarms().filter(Appointment.class::isInstance).toList()) {
      queue.bringForward(alarm, nanos);
    }
  }

  private final class Appointment extends Alarm {
    private final Runnable action;

    Appointment(Runnable action) {
      this.action = action;
    }

    @Override
    protected void ring() {
      lastKeptNanos = queue.nowNanos();
      action.run();
    }
  }
}
