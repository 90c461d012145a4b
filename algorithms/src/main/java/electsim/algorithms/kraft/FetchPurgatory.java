package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.Fetch;
import electsim.algorithms.kraft.Rpc.FetchResponse;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Timer;
import java.util.ArrayDeque;
import java.util.Deque;

/** The fetches that a leader has nothing for yet. */
final class FetchPurgatory {
  /** A fetch, and the empty response that it gets if nothing happens. */
  record Held(Connection connection, Fetch fetch, FetchResponse empty, long untilNanos) {}

  private final Context context;
  private final Timer expiry;
  private Deque<Held> held = new ArrayDeque<>();

  FetchPurgatory(Context context) {
    this.context = context;
    this.expiry = context.timer("fetch wait", this::expire);
  }

  void hold(Connection connection, Fetch fetch, FetchResponse empty) {
    if (held.isEmpty()) {
      expiry.start(Config.FETCH_MAX_WAIT_NANOS);
    }
    held.add(new Held(connection, fetch, empty, context.nowNanos() + Config.FETCH_MAX_WAIT_NANOS));
  }

  /** Gives up all of them, to be answered. */
  Iterable<Held> release() {
    Deque<Held> released = held;
    held = new ArrayDeque<>();
    expiry.cancel();
    return released;
  }

  /** Another thread does this, so it happens even while the raft thread waits for its disk. */
  private void expire() {
    Held oldest = held.remove();
    oldest.connection().send(oldest.empty());
    if (!held.isEmpty()) {
      expiry.start(Math.max(0, held.element().untilNanos() - context.nowNanos()));
    }
  }
}
