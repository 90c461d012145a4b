package electsim.algorithms.zookeeper.session;

import electsim.core.api.Context;
import electsim.core.api.Timer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** A leader's watch over every session. It expires one at the first tick after its timeout. */
final class SessionTracker {
  private record Lease(long timeoutNanos, long endNanos) {}

  private final Context context;
  private final long tickNanos;
  private final LongConsumer expire;
  private final Timer tick;
  private final Map<Long, Lease> leases = new LinkedHashMap<>();

  SessionTracker(Context context, long tickNanos, LongConsumer expire) {
    this.context = context;
    this.tickNanos = tickNanos;
    this.expire = expire;
    this.tick = context.timer("session tick", this::onTick);
    // Ticks are multiples on the host's clock, which owes nothing to when this leader took office.
    tick.start(context.random().below(tickNanos));
  }

  /** Gives a session its whole timeout from now. */
  void track(long session, long timeoutNanos) {
    leases.put(session, new Lease(timeoutNanos, context.nowNanos() + timeoutNanos));
  }

  /** Renews a session and gives its timeout, or 0 if it has expired. */
  long touch(long session) {
    Lease lease = leases.get(session);
    if (lease == null) {
      return 0;
    }
    track(session, lease.timeoutNanos());
    return lease.timeoutNanos();
  }

  void stop() {
    tick.cancel();
  }

  private void onTick() {
    tick.start(tickNanos);
    List<Long> overdue =
        leases.entrySet().stream()
            .filter(lease -> lease.getValue().endNanos() < context.nowNanos())
            .map(Map.Entry::getKey)
            .toList();
    for (long session : overdue) {
      leases.remove(session);
      expire.accept(session);
    }
  }
}
