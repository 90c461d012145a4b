package electsim.algorithms.zookeeper.session;

import electsim.core.api.ClientContext;
import electsim.core.api.SessionClients;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import java.util.List;

/**
 * The clients of a workload's sessions.
 *
 * @param syncLimitNanos how long a server that is cut off goes on answering them
 */
public record LockHolders(Workload.Sessions wanted, SessionLimits limits, long syncLimitNanos)
    implements SessionClients {
  @Override
  public long settlingNanos() {
    return grantedNanos();
  }

  @Override
  public long noticeNanos() {
    return syncLimitNanos + grantedNanos() + 2 * limits.tickNanos();
  }

  /** Clients start at different points of the period of their pings. */
  @Override
  public void start(ClientContext context) {
    context
        .timer(() -> LockHolder.start(context, wanted))
        .start(context.random().below(grantedNanos() / 3));
  }

  public List<String> warnings() {
    if (grantedNanos() == wanted.timeoutNanos()) {
      return List.of();
    }
    return List.of(
        "Sessions ask for a timeout of %s and get %s: see minSessionTimeout and maxSessionTimeout."
            .formatted(Time.format(wanted.timeoutNanos()), Time.format(grantedNanos())));
  }

  private long grantedNanos() {
    return limits.grant(wanted.timeoutNanos());
  }
}
