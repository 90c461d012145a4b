package electsim.algorithms.zookeeper.session;

import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Request;
import java.util.List;

/** A server's part in sessions, as Zab drives it. The defaults are for a workload without any. */
public interface Sessions {
  Sessions NONE = new Sessions() {};

  /** What sessions need of Zab. */
  interface Zab {
    boolean isServing();

    /** Sends a write on its way to a commit. */
    void submit(Request write);

    /** Has a learner ask the leader, whose answer comes to {@link Sessions#onRevalidated}. */
    void revalidate(long session);
  }

  static Sessions of(Context context, SessionLimits limits, Zab zab) {
    return new SessionServer(context, limits, zab);
  }

  default void openPort() {}

  default void apply(Log committed) {}

  /** The server leads from now on, and has applied its whole log. */
  default void lead() {}

  /** The server has left its role, and hung up on its clients. */
  default void onRoleLeft() {}

  /** For a learner's reply to a ping: the sessions that it has heard from since its last. */
  default List<Long> takeActive() {
    return List.of();
  }

  /** Has the leader renew a session. Gives its timeout, or 0 if it has expired. */
  default long touch(long session) {
    return 0;
  }

  default void onRevalidated(long session, long timeoutNanos) {}
}
