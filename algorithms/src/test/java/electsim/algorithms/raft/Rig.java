package electsim.algorithms.raft;

import electsim.core.api.Algorithm;
import electsim.core.api.Clients;
import electsim.core.api.Cluster;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Reporter;
import electsim.core.api.Request;
import electsim.core.api.Settings;
import electsim.core.api.Timer;
import electsim.core.model.Member;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds node 1 alone, so that a test can feed it one event at a time and see what it does. */
final class Rig implements Context {
  record Sent(int to, Message message) {}

  /** The calls to the reporter and the clients, such as "win[3]". */
  final List<String> calls = new ArrayList<>();

  Node node;
  private final List<Sent> sent = new ArrayList<>();
  private final List<RigTimer> timers = new ArrayList<>();
  private final List<Runnable> awaitingSync = new ArrayList<>();
  private final Map<Integer, Connection.Handler> listeners = new HashMap<>();
  private final Rng rng = new Rng(1);
  private Storage.State written = Storage.State.BLANK;
  private long nowNanos;

  /** Boots node 1 of so many voters, with this log and in the term of its last entry. */
  static Rig boot(Algorithm algorithm, int voters, Map<String, ?> changes, Log log) {
    Rig rig = new Rig();
    Settings settings = Settings.defaults(algorithm).with(changes);
    Cluster cluster = new Cluster(Setup.voters(voters).build(), settings, Map.of());
    rig.written =
        Storage.State.founding(new Configuration(cluster.membership()))
            .with(log.lastTerm(), Member.NOBODY, log);
    rig.node = algorithm.configure(cluster).boot(rig);
    return rig;
  }

  /** A log with an empty entry in each of these terms. */
  static Log log(long... terms) {
    Log log = Log.EMPTY;
    for (long term : terms) {
      log = log.append(term, null);
    }
    return log;
  }

  /** Delivers a message, and gives what has been sent since the last look. */
  List<Sent> receive(int from, Message message) {
    node.onMessage(from, message);
    return takeSent();
  }

  /** As {@link #receive}, on a connection to port 0. */
  List<Sent> call(int from, Message message) {
    Connection connection =
        Setups.proxy(
            Connection.class,
            (proxy, method, arguments) -> {
              if (method.getName().equals("send")) {
                send(from, (Message) arguments[0]);
              }
              return from;
            });
    listeners.get(0).onMessage(connection, message);
    return takeSent();
  }

  List<Sent> request(Request request) {
    node.onRequest(request);
    return takeSent();
  }

  List<Sent> finishSyncs() {
    List<Runnable> actions = List.copyOf(awaitingSync);
    awaitingSync.clear();
    actions.forEach(Runnable::run);
    return takeSent();
  }

  /** Runs timers until one sends something. */
  List<Sent> waitForSend() {
    while (sent.isEmpty()) {
      fire(nextTimer().orElseThrow());
    }
    return takeSent();
  }

  List<Sent> pass(long nanos) {
    long endNanos = nowNanos + nanos;
    while (nextTimer().filter(timer -> timer.dueNanos <= endNanos).isPresent()) {
      fire(nextTimer().orElseThrow());
    }
    nowNanos = endNanos;
    return takeSent();
  }

  long nextTimerNanos() {
    return nextTimer().orElseThrow().dueNanos;
  }

  Storage.State written() {
    return written;
  }

  List<Sent> takeSent() {
    List<Sent> taken = List.copyOf(sent);
    sent.clear();
    return taken;
  }

  private Optional<RigTimer> nextTimer() {
    return timers.stream().filter(Timer::isRunning).min(Comparator.comparing(t -> t.dueNanos));
  }

  private void fire(RigTimer timer) {
    nowNanos = timer.dueNanos;
    timer.cancel();
    timer.action.run();
  }

  @Override
  public int id() {
    return 1;
  }

  @Override
  public long nowNanos() {
    return nowNanos;
  }

  @Override
  public Rng random() {
    return rng;
  }

  @Override
  public Timer timer(String name, Runnable onExpiry) {
    RigTimer timer = new RigTimer(onExpiry);
    timers.add(timer);
    return timer;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <S> Disk<S> disk(S blank) {
    return (Disk<S>) new RigDisk();
  }

  @Override
  public void send(int to, Message message) {
    sent.add(new Sent(to, message));
  }

  @Override
  public long connectedNanos(int peer) {
    return -1;
  }

  @Override
  public Connection connect(int peer, int port, long timeoutNanos, Connection.Handler handler) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void listen(int port, Connection.Handler handler) {
    listeners.put(port, handler);
  }

  @Override
  public void stopListening(int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Membership joining() {
    return null;
  }

  @Override
  public void exit(String reason) {
    throw new AssertionError("the node exits: " + reason);
  }

  @Override
  public Reporter report() {
    return recording(Reporter.class);
  }

  @Override
  public Clients clients() {
    return recording(Clients.class);
  }

  private <T> T recording(Class<T> type) {
    return Setups.proxy(
        type,
        (proxy, method, arguments) -> {
          calls.add(method.getName() + (arguments == null ? "" : Arrays.toString(arguments)));
          return null;
        });
  }

  @Override
  public boolean isTraced() {
    return false;
  }

  @Override
  public void note(String text) {}

  private final class RigTimer implements Timer {
    final Runnable action;
    long dueNanos = -1;

    RigTimer(Runnable action) {
      this.action = action;
    }

    @Override
    public void start(long delayNanos) {
      dueNanos = nowNanos + delayNanos;
    }

    @Override
    public void cancel() {
      dueNanos = -1;
    }

    @Override
    public boolean isRunning() {
      return dueNanos >= 0;
    }
  }

  /** Holds nothing back; only background syncs take time. */
  private final class RigDisk implements Disk<Storage.State> {
    @Override
    public Storage.State read() {
      return written;
    }

    @Override
    public void write(Storage.State state) {
      written = state;
    }

    @Override
    public void preload(Storage.State state) {
      written = state;
    }

    @Override
    public void sync() {}

    @Override
    public void sync(Runnable whenDurable) {
      awaitingSync.add(whenDurable);
    }
  }
}
