package electsim.algorithms.zookeeper.session;

import electsim.algorithms.zookeeper.session.Txn.CloseSession;
import electsim.algorithms.zookeeper.session.Txn.CreateEphemeral;
import electsim.algorithms.zookeeper.session.Txn.CreateSession;
import electsim.core.api.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The replicated state: the sessions, their ephemeral nodes, and one node of data. */
final class DataTree {
  /** The node that every plain write changes. */
  static final String DATA = "/data";

  private record Session(long timeoutNanos, List<String> ephemerals) {}

  private final Map<Long, Session> sessions = new LinkedHashMap<>();
  private final Map<String, Znode> nodes = new HashMap<>();

  DataTree() {
    nodes.put(DATA, new Znode(0, ClientPacket.NO_SESSION));
  }

  @Nullable Znode get(String path) {
    return nodes.get(path);
  }

  /** Gives each session with its timeout. */
  void forEachSession(BiConsumer<Long, Long> action) {
    sessions.forEach((id, session) -> action.accept(id, session.timeoutNanos()));
  }

  /** Applies a committed write, and gives the paths that it changed. */
  List<String> apply(long zxid, Request write) {
    if (write.operation() instanceof CreateSession txn) {
      sessions.put(txn.session(), new Session(txn.timeoutNanos(), new ArrayList<>()));
      return List.of();
    }
    if (write.operation() instanceof CloseSession txn) {
      return close(txn.session());
    }
    if (write.operation() instanceof CreateEphemeral txn) {
      return create(zxid, txn);
    }
    if (write.operation() != null) {
      return List.of(); // A change of members.
    }
    nodes.put(DATA, new Znode(zxid, ClientPacket.NO_SESSION));
    return List.of(DATA);
  }

  private List<String> close(long id) {
    Session session = sessions.remove(id);
    if (session == null) {
      return List.of();
    }
    session.ephemerals().forEach(nodes::remove);
    return session.ephemerals();
  }

  /** Fails if the path is taken, or if the session ended while the write was on its way. */
  private List<String> create(long zxid, CreateEphemeral txn) {
    Session session = sessions.get(txn.session());
    if (session == null || nodes.containsKey(txn.path())) {
      return List.of();
    }
    nodes.put(txn.path(), new Znode(zxid, txn.session()));
    session.ephemerals().add(txn.path());
    return List.of(txn.path());
  }
}
