package electsim.algorithms.zookeeper;

import electsim.core.api.NodeSet;
import electsim.core.api.Timer;
import java.util.List;

/** A serving leader's loop: it pings every learner twice a tick, and checks its quorum once. */
final class Pinger {
  private final Server server;
  private final List<LearnerHandler> handlers;
  private final Timer timer;
  private final NodeSet live = new NodeSet();
  private boolean checksNext;

  /** Watches the leader's own list of handlers, which leave it when their links are lost. */
  Pinger(Server server, List<LearnerHandler> handlers) {
    this.server = server;
    this.handlers = handlers;
    this.timer = server.context().timer("ping", this::onHalfTick);
  }

  /** Pings after the delay, and says whether the quorum is checked then or half a tick later. */
  void start(long delayNanos, boolean checks) {
    checksNext = checks;
    timer.start(delayNanos);
  }

  void stop() {
    timer.cancel();
  }

  private void onHalfTick() {
    if (checksNext && !hasQuorum()) {
      server.leaveRole("steps down: too few followers are alive");
      return;
    }
    // A ping may drop its handler from the list.
    for (int i = handlers.size() - 1; i >= 0; i--) {
      handlers.get(i).ping();
    }
    start(server.config().pingNanos(), !checksNext);
  }

  private boolean hasQuorum() {
    live.clear();
    live.add(server.id());
    for (LearnerHandler handler : handlers) {
      if (handler.isIntroduced()) {
        live.add(handler.learner());
      }
    }
    return server.members().isQuorum(live);
  }
}
