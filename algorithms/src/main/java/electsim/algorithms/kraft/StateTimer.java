package electsim.algorithms.kraft;

import electsim.core.api.Context;
import electsim.core.api.Timer;
import electsim.core.model.Distribution;

/** The timeout of a node's present state. The thread notices it before any waiting event. */
final class StateTimer {
  private final Context context;
  private final Distribution jitter;
  private final Timer alarm;
  private long deadlineNanos = Long.MAX_VALUE;

  StateTimer(Context context, String name, Distribution jitter, RaftThread thread) {
    this.context = context;
    this.jitter = jitter;
    this.alarm =
        context.timer(
            name,
            () -> {
              deadlineNanos = Long.MIN_VALUE;
              thread.wakeUp();
            });
  }

  /** Starts it anew. A thread that sleeps wakes a little late; with no delay it does not sleep. */
  void start(long delayNanos) {
    long sleepNanos = delayNanos == 0 ? 0 : delayNanos + jitter.sample(context.random());
    deadlineNanos = context.nowNanos() + sleepNanos;
    alarm.start(sleepNanos);
  }

  boolean hasExpired() {
    return context.nowNanos() >= deadlineNanos;
  }
}
