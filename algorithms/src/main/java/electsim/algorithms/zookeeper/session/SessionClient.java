package electsim.algorithms.zookeeper.session;

import static electsim.algorithms.zookeeper.session.ClientPacket.NO_SESSION;

import electsim.algorithms.zookeeper.session.ClientPacket.Connect;
import electsim.algorithms.zookeeper.session.ClientPacket.Connected;
import electsim.algorithms.zookeeper.session.ClientPacket.Create;
import electsim.algorithms.zookeeper.session.ClientPacket.Created;
import electsim.algorithms.zookeeper.session.ClientPacket.Data;
import electsim.algorithms.zookeeper.session.ClientPacket.Expired;
import electsim.algorithms.zookeeper.session.ClientPacket.GetData;
import electsim.algorithms.zookeeper.session.ClientPacket.Ping;
import electsim.algorithms.zookeeper.session.ClientPacket.SetWatches;
import electsim.algorithms.zookeeper.session.ClientPacket.WatchEvent;
import electsim.core.api.ClientContext;
import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The client library, {@code ClientCnxn}: it keeps one session alive, from server to server. */
final class SessionClient implements Connection.Handler {
  private static final long SLEEP_NANOS = Time.SECOND;

  /** The application. */
  interface Listener {
    void onConnected();

    /** What was pending has failed, and is not sent again. A write may yet commit. */
    void onDisconnected();

    /** The last call. To go on, the application needs a new client. */
    void onExpired();

    void onCreated(boolean succeeded);

    void onData(String path, @Nullable Znode node);

    void onWatchEvent(String path);
  }

  private final ClientContext context;
  private final Listener listener;
  private final HostList hosts;
  private final Timer sleep;
  private final Timer deadline;
  private final Timer ping;
  private final Set<String> watched = new TreeSet<>();

  private @Nullable Connection connection;
  private long session = NO_SESSION;
  private long timeoutNanos;
  private long lastZxid;
  private long heardNanos;
  private boolean reachedAServer;
  private boolean connected;

  SessionClient(ClientContext context, long timeoutNanos, Listener listener) {
    this.context = context;
    this.timeoutNanos = timeoutNanos;
    this.listener = listener;
    this.hosts = new HostList(context.servers(), context.random());
    this.sleep = context.timer(this::dial);
    this.deadline = context.timer(this::onDeadline);
    this.ping = context.timer(() -> send(new Ping()));
  }

  void start() {
    tryNextServer();
  }

  long session() {
    return session;
  }

  void create(String path) {
    send(new Create(path));
  }

  /** Reads a node and, if it exists, watches it. */
  void getData(String path) {
    send(new GetData(path));
  }

  private void tryNextServer() {
    long roundNanos = hosts.advance() ? SLEEP_NANOS : 0;
    sleep.start(roundNanos + (reachedAServer ? context.random().below(SLEEP_NANOS) : 0));
  }

  private void dial() {
    if (isGivenUp()) {
      listener.onExpired();
    } else {
      connection = context.connect(hosts.current(), this);
      deadline.start(timeoutNanos / hosts.size());
    }
  }

  /** A completed handshake counts as hearing from a server, even from one that then hangs up. */
  @Override
  public void onOpen(Connection opened) {
    reachedAServer = true;
    heardNanos = context.nowNanos();
    deadline.start(timeoutNanos / hosts.size());
    opened.send(new Connect(session, timeoutNanos, lastZxid));
  }

  @Override
  public void onMessage(Connection unused, Message message) {
    heardNanos = context.nowNanos();
    if (message instanceof Expired) {
      hangUp();
      listener.onExpired();
      return;
    }
    if (message instanceof Connected greeting) {
      onConnected(greeting);
    } else if (message instanceof Created reply) {
      lastZxid = reply.zxid();
      listener.onCreated(reply.succeeded());
    } else if (message instanceof Data reply) {
      onData(reply);
    } else if (message instanceof WatchEvent event && watched.remove(event.path())) {
      listener.onWatchEvent(event.path());
    }
    deadline.start(2 * timeoutNanos / 3);
  }

  private void onConnected(Connected greeting) {
    session = greeting.session();
    timeoutNanos = greeting.timeoutNanos();
    connected = true;
    hosts.onConnected();
    ping.start(timeoutNanos / 3);
    if (!watched.isEmpty()) {
      send(new SetWatches(lastZxid, List.copyOf(watched)));
    }
    listener.onConnected();
  }

  private void onData(Data reply) {
    lastZxid = reply.zxid();
    if (reply.node() != null) {
      watched.add(reply.path());
    }
    listener.onData(reply.path(), reply.node());
  }

  private void send(ClientPacket packet) {
    if (connected && connection != null) {
      connection.send(packet);
      ping.start(timeoutNanos / 3);
    }
  }

  @Override
  public void onClose(Connection unused, Connection.End end) {
    hangUp();
    tryNextServer();
  }

  private void onDeadline() {
    hangUp();
    if (isGivenUp()) {
      listener.onExpired();
    } else {
      tryNextServer();
    }
  }

  /** After so long a silence, the client does not wait to be told that its session has expired. */
  private boolean isGivenUp() {
    return session != NO_SESSION && context.nowNanos() - heardNanos >= 4 * timeoutNanos / 3;
  }

  private void hangUp() {
    deadline.cancel();
    ping.cancel();
    if (connection != null) {
      connection.close();
    }
    if (connected) {
      connected = false;
      listener.onDisconnected();
    }
  }
}
