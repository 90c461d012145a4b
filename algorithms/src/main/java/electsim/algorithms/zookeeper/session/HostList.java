package electsim.algorithms.zookeeper.session;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.List;

/** {@code StaticHostProvider}: the servers, shuffled once and then walked in a circle. */
final class HostList {
  private final List<Integer> servers;
  private int current = -1;
  private int lastUsed = -1;

  HostList(List<Integer> servers, Rng rng) {
    this.servers = new ArrayList<>(servers);
    rng.shuffle(this.servers);
  }

  /** Moves on, and tells whether that has come round to the server last used. */
  boolean advance() {
    current = (current + 1) % servers.size();
    boolean cameRound = current == lastUsed;
    lastUsed = Math.max(lastUsed, 0);
    return cameRound;
  }

  int current() {
    return servers.get(current);
  }

  void onConnected() {
    lastUsed = current;
  }

  int size() {
    return servers.size();
  }
}
