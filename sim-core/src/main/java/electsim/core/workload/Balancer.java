package electsim.core.workload;

import electsim.core.model.Member;
import electsim.core.model.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a server for each attempt. It shuns one that timed out or reset a connection until that
 * answers a health check, which a server cut off from its peers still does.
 */
final class Balancer {
  private final Engine engine;
  private final boolean seeksLeader;
  private final long checkNanos;
  private final List<ClientPort> all;
  private final List<ClientPort> known;
  private final List<ClientPort> healthy;
  private final BitSet shunned = new BitSet();
  private @Nullable ClientPort leader;

  Balancer(Engine engine, Workload workload, List<ClientPort> all, List<ClientPort> known) {
    this.engine = engine;
    this.seeksLeader = workload.access().choice() == Workload.Choice.LEADER;
    this.checkNanos = workload.patience().timeoutNanos();
    this.all = all;
    this.known = known;
    this.healthy = new ArrayList<>(known);
  }

  /** Chooses another than the one at which the call last failed, if there is another. */
  ClientPort choose(@Nullable ClientPort lastFailed) {
    if (seeksLeader && leader != null) {
      return leader;
    }
    List<ClientPort> choices = healthy.isEmpty() ? known : healthy;
    ClientPort port = engine.random().pick(choices);
    while (port.equals(lastFailed) && choices.size() > 1) {
      port = engine.random().pick(choices);
    }
    return port;
  }

  /** Gives the port of a leader that a reply named, unless it is shunned. */
  @Nullable ClientPort onLeaderNamed(int id) {
    if (id == Member.NOBODY || shunned.get(engine.placeOf(id))) {
      return null;
    }
    leader = all.get(engine.placeOf(id));
    return leader;
  }

  /** A new server is used once it has passed a health check. The last one is never forgotten. */
  void setKnown(ClientPort port, boolean isKnown) {
    if (isKnown && !known.contains(port)) {
      known.add(port);
      onUnreachable(port);
    } else if (!isKnown && known.size() > 1) {
      known.remove(port);
      healthy.remove(port);
      onFailure(port);
    }
  }

  void onFailure(ClientPort port) {
    if (port.equals(leader)) {
      leader = null;
    }
  }

  void onUnreachable(ClientPort port) {
    if (!shunned.get(port.server)) {
      shunned.set(port.server);
      healthy.remove(port);
      new HealthCheck(port).repeatAfter(0);
    }
  }

  private final class HealthCheck {
    private final ClientPort port;
    private boolean passed;

    HealthCheck(ClientPort port) {
      this.port = port;
    }

    void repeatAfter(long delayNanos) {
      engine.timer(this::arrive).start(delayNanos + engine.travelNanos(port.server));
    }

    private void arrive() {
      if (!passed) {
        port.probe(() -> engine.timer(this::pass).start(engine.travelNanos(port.server)));
        repeatAfter(checkNanos);
      }
    }

    private void pass() {
      if (!passed) {
        passed = true;
        shunned.clear(port.server);
        if (known.contains(port)) {
          healthy.add(port);
        }
      }
    }
  }
}
