package electsim.core.engine.clock;

import electsim.core.model.Time;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

  /** When an appointment was last kept or time was skipped, by the cluster's clock. */
  public long lastKeptNanos() {
    return lastKeptNanos;
  }

  /** How much time can be skipped at most; {@link Long#MAX_VALUE} if nothing is to come. */
  public long untilNextNanos() {
    return untilFirstNanos(Agenda::isOnAgenda);
  }

  /**
   * The longest wait that the cluster itself has before it, for a timer or for a packet. A timer of
   * half a year or more stands for never.
   */
  public long longestOtherWaitNanos() {
    long appointedNanos = untilFirstNanos(Appointment.class::isInstance);
    return queue
        .setAlarms()
        .filter(alarm -> !(alarm instanceof Appointment || alarm instanceof Expiry))
        .filter(alarm -> !expiresWithin(alarm.expiry(), appointedNanos))
        .mapToLong(this::untilNanos)
        .filter(nanos -> nanos < Time.LIMIT / 2)
        .reduce(queue.lastDeliveryNanos() - queue.nowNanos(), Math::max);
  }

  /** Skips at most {@link #untilNextNanos}. */
  public void skip(long nanos) {
    skippedNanos += nanos;
    lastKeptNanos = queue.nowNanos();
    for (Alarm alarm : queue.setAlarms().filter(Agenda::isOnAgenda).toList()) {
      queue.bringForward(alarm, nanos);
    }
  }

  private static boolean isOnAgenda(Alarm alarm) {
    return alarm instanceof Appointment
        || (alarm instanceof Expiry expiry && expiry.isInevitable());
  }

  private boolean expiresWithin(@Nullable Expiry expiry, long nanos) {
    return expiry != null && expiry.isSet() && expiry.isInevitable() && untilNanos(expiry) < nanos;
  }

  private long untilFirstNanos(Predicate<Alarm> wanted) {
    return queue
        .setAlarms()
        .filter(wanted)
        .mapToLong(this::untilNanos)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  private long untilNanos(Alarm alarm) {
    return alarm.dueNanos - queue.nowNanos();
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
