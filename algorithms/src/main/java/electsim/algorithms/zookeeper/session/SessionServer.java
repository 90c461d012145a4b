package electsim.algorithms.zookeeper.session;

import electsim.algorithms.zookeeper.session.ClientPacket.Connect;
import electsim.algorithms.zookeeper.session.Txn.CloseSession;
import electsim.algorithms.zookeeper.session.Txn.CreateEphemeral;
import electsim.algorithms.zookeeper.session.Txn.CreateSession;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Admits clients, applies commits to the tree, and tells each client what concerns it. */
final class SessionServer implements Sessions, Connection.Handler {
  private static final int TXN_BYTES = 50;

  private final Context context;
  private final SessionLimits limits;
  private final Zab zab;
  private final Map<Long, ClientHandler> clients = new HashMap<>();
  private final Set<Long> active = new LinkedHashSet<>();

  private Watches watches = new Watches();
  private DataTree tree = new DataTree();
  private Log applied = Log.EMPTY;
  private boolean rejoining;

  /** Only a serving leader has one. */
  private @Nullable SessionTracker tracker;

  SessionServer(Context context, SessionLimits limits, Zab zab) {
    this.context = context;
    this.limits = limits;
    this.zab = zab;
  }

  @Override
  public void openPort() {
    context.clients().listen(this);
  }

  /** A connection's first packet. Hanging up on a client that is ahead keeps its reads in order. */
  @Override
  public void onMessage(Connection connection, Message message) {
    Connect connect = (Connect) message;
    if (!zab.isServing()) {
      connection.close();
    } else if (connect.lastZxid() > zxid()) {
      context.note("hangs up on a client that has seen a later zxid");
      connection.close();
    } else if (connect.session() == ClientPacket.NO_SESSION) {
      long session = context.random().between(1, Long.MAX_VALUE / 2);
      admit(connection, session);
      submit(new CreateSession(session, limits.grant(connect.timeoutNanos())));
    } else {
      admit(connection, connect.session());
      revalidate(connect.session());
    }
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {}

  private void admit(Connection connection, long session) {
    ClientHandler earlier = clients.get(session);
    if (earlier != null) {
      earlier.close();
    }
    ClientHandler client = new ClientHandler(this, connection, session);
    clients.put(session, client);
    connection.handOver(client);
  }

  private void revalidate(long session) {
    if (tracker == null) {
      zab.revalidate(session);
    } else {
      onRevalidated(session, tracker.touch(session));
    }
  }

  @Override
  public void onRevalidated(long session, long timeoutNanos) {
    ClientHandler client = clients.get(session);
    if (client != null) {
      client.greet(timeoutNanos);
    }
  }

  @Override
  public void apply(Log committed) {
    // Under an unsafe quorum, a new leader's history may lack what this server had applied.
    if (rejoining && !committed.startsWith(applied)) {
      tree = new DataTree();
      applied = Log.EMPTY;
    }
    rejoining = false;
    for (Log entry : committed.entriesAfter(applied.length())) {
      applied = entry;
      Request write = entry.lastRequest();
      if (write != null) {
        List<String> changed = tree.apply(zxid(), write);
        changed.forEach(watches::fire);
        if (write.operation() instanceof Txn txn) {
          onApplied(txn, !changed.isEmpty());
        }
      }
    }
  }

  private void onApplied(Txn txn, boolean changedTree) {
    if (txn instanceof CreateSession created && tracker != null) {
      tracker.track(created.session(), created.timeoutNanos());
    }
    ClientHandler client = clients.get(txn.session());
    if (client == null) {
      return;
    }
    if (txn instanceof CreateSession created) {
      client.greet(created.timeoutNanos());
    } else if (txn instanceof CreateEphemeral) {
      client.onCreated(changedTree);
    } else {
      client.close();
    }
  }

  /** It cannot know when a session was last heard from, so each gets its whole timeout afresh. */
  @Override
  public void lead() {
    tracker = new SessionTracker(context, limits.tickNanos(), this::expire);
    tree.forEachSession(tracker::track);
  }

  private void expire(long session) {
    context.note("expires session 0x" + Long.toHexString(session));
    submit(new CloseSession(session));
  }

  @Override
  public void onRoleLeft() {
    if (tracker != null) {
      tracker.stop();
      tracker = null;
    }
    clients.clear();
    active.clear();
    watches = new Watches();
    rejoining = true;
  }

  @Override
  public List<Long> takeActive() {
    List<Long> sessions = List.copyOf(active);
    active.clear();
    return sessions;
  }

  @Override
  public long touch(long session) {
    return tracker == null ? 0 : tracker.touch(session);
  }

  void onHeardFrom(long session) {
    if (tracker == null) {
      active.add(session);
    } else {
      tracker.touch(session);
    }
  }

  void submit(Txn txn) {
    zab.submit(Request.of(txn, TXN_BYTES));
  }

  void forget(long session) {
    clients.remove(session);
  }

  long zxid() {
    return Zxid.of(applied);
  }

  DataTree tree() {
    return tree;
  }

  Watches watches() {
    return watches;
  }
}
