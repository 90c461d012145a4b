package electsim.algorithms.zookeeper.session;

import electsim.algorithms.zookeeper.session.ClientPacket.WatchEvent;
import electsim.core.api.Connection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** One server's watches. Each belongs to a connection, and fires once. */
final class Watches {
  private final Map<String, Set<Connection>> byPath = new HashMap<>();

  void add(String path, Connection connection) {
    byPath.computeIfAbsent(path, unused -> new LinkedHashSet<>()).add(connection);
  }

  void fire(String path) {
    Set<Connection> watchers = byPath.remove(path);
    if (watchers != null) {
      watchers.forEach(connection -> connection.send(new WatchEvent(path)));
    }
  }
}
