package electsim.algorithms.zookeeper;

import electsim.core.api.NodeSet;
import electsim.core.api.Timer;
import java.util.List;

/** A serving leader's loop: it pings every learner twice a tick, and checks its quorum once. */
final class Pinger {
  private final Server server;
  private final List<LearnerHandler> handlers;
  private final Broadcast broadcast;
  private final Timer timer;
  private final NodeSet live = new NodeSet();
  private boolean checksNext;

  /** Watches the leader's own list of handlers, which leave it when their links are lost. */
  Pinger(Server server, List<LearnerHandler> handlers, Broadcast broadcast) {
    this.server = server;
    this.handlers = handlers;
    this.broadcast = broadcast;
    this.timer = server.context().timer("ping", this::onHalfTick);
  }

  void start() {
    timer.start(server.config().pingNanos());
  }

  /** Starts at once, in either half of a tick. */
  void settle() {
    checksNext = server.context().random().chance(0.5);
    timer.start(0);
  }

  void stop() {
    timer.cancel();
  }

  private void onHalfTick() {
    if (checksNext && !hasQuorum()) {
      server.leaveRole("steps down: too few followers are alive");
      return;
    }
    checksNext = !checksNext;
    broadcast.proposeBacklog();
    // A ping may drop its handler from the list.
    for (int i = handlers.size() - 1; i >= 0; i--) {
      handlers.get(i).ping();
    }
    start();
  }

  private boolean hasQuorum() {
    live.clear();
    live.add(server.id());
    for (LearnerHandler handler : handlers) {
      if (handler.isLiveVoter()) {
        live.add(handler.learner());
      }
    }
    return server.ensemble().quorum().isMet(live);
  }
}
