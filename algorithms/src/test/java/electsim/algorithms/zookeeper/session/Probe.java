package electsim.algorithms.zookeeper.session;

import electsim.core.api.ClientContext;
import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The real client library under an application that a test scripts. It writes everything down. */
final class Probe implements ClientContext, SessionClient.Listener {
  /** What happened: "dial", "disconnected", "closed", "gave up", or a packet heard. */
  record Event(double millis, String what, int server, Message packet) {}

  final List<Event> events = new ArrayList<>();
  final List<Znode> reads = new ArrayList<>();
  SessionClient client;

  private final List<Integer> servers;
  private final long timeoutNanos;
  private ClientContext world;
  private Consumer<Probe> atStart = probe -> {};
  private Consumer<SessionClient> whenConnected = unused -> {};
  private Timer drop;
  private boolean rereads;
  private int server;

  Probe(double timeoutSeconds, Integer... servers) {
    this.timeoutNanos = Time.seconds(timeoutSeconds);
    this.servers = List.of(servers);
  }

  Probe at(double seconds, Consumer<SessionClient> action) {
    atStart =
        atStart.andThen(
            p -> timer(() -> action.accept(client)).start(Time.seconds(seconds) - nowNanos()));
    return this;
  }

  /** Reads the data at every connection and every event, and soon drops each connection. */
  Probe restless() {
    rereads = true;
    whenConnected =
        session -> {
          session.getData(DataTree.DATA);
          drop.start(random().below(2 * Time.SECOND));
        };
    return this;
  }

  void start(ClientContext context) {
    world = context;
    client = new SessionClient(this, timeoutNanos, this);
    drop = timer(() -> client.onClose(null, Connection.End.CLOSED));
    client.start();
    atStart.accept(this);
  }

  List<Event> all(String what) {
    return events.stream().filter(event -> event.what.equals(what)).toList();
  }

  double[] times(String what) {
    return all(what).stream().mapToDouble(Event::millis).toArray();
  }

  private void note(String what, Message packet) {
    events.add(new Event(Time.toMillis((double) nowNanos()), what, server, packet));
  }

  @Override
  public Connection connect(int id, Connection.Handler handler) {
    server = id;
    note("dial", null);
    return world.connect(
        id,
        new Connection.Handler() {
          @Override
          public void onOpen(Connection connection) {
            handler.onOpen(connection);
          }

          @Override
          public void onMessage(Connection connection, Message message) {
            note(message.getClass().getSimpleName(), message);
            handler.onMessage(connection, message);
          }

          @Override
          public void onClose(Connection connection, Connection.End end) {
            note("closed", null);
            handler.onClose(connection, end);
          }
        });
  }

  @Override
  public void onConnected() {
    whenConnected.accept(client);
  }

  @Override
  public void onDisconnected() {
    drop.cancel();
    note("disconnected", null);
  }

  @Override
  public void onExpired() {
    note("gave up", null);
  }

  @Override
  public void onCreated(boolean succeeded) {}

  @Override
  public void onData(String path, Znode node) {
    reads.add(node);
  }

  @Override
  public void onWatchEvent(String path) {
    if (rereads) {
      client.getData(path);
    }
  }

  @Override
  public int number() {
    return world.number();
  }

  @Override
  public List<Integer> servers() {
    return servers.isEmpty() ? world.servers() : servers;
  }

  @Override
  public long nowNanos() {
    return world.nowNanos();
  }

  @Override
  public Rng random() {
    return world.random();
  }

  @Override
  public Timer timer(Runnable onExpiry) {
    return world.timer(onExpiry);
  }

  @Override
  public Report report() {
    return world.report();
  }
}
