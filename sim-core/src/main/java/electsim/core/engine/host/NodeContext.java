package electsim.core.engine.host;

import electsim.core.api.Clients;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Reporter;
import electsim.core.api.Timer;
import electsim.core.engine.network.Socket;
import electsim.core.model.Rng;
import org.jspecify.annotations.Nullable;

/** What a node sees of its machine and the world. */
final class NodeContext implements Context {
  private final World world;
  private final Machine machine;
  private final int id;
  private final NodeClock clock;
  private final Rng random;
  private final Reporter reporter;
  private final Clients clients;

  NodeContext(World world, Machine machine, int index) {
    this.world = world;
    this.machine = machine;
    this.id = machine.id;
    this.clock = machine.clock;
    this.random = world.random.protocol;
    this.reporter = world.observer.reporter(index);
    this.clients = new WatchedClients(world, index);
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public long nowNanos() {
    return clock.nowNanos();
  }

  @Override
  public Rng random() {
    return random;
  }

  @Override
  public Timer timer(String name, Runnable onExpiry) {
    return new NodeTimer(machine.process, clock, name, onExpiry);
  }

  @Override
  @SuppressWarnings("unchecked") // Only this node's protocol writes there, and always one type.
  public <S> Disk<S> disk(S blank) {
    machine.storage.format(blank);
    return (Disk<S>) machine.storage;
  }

  @Override
  public void send(int to, Message message) {
    machine.send(world.machine(to), message);
  }

  @Override
  public long connectedNanos(int peer) {
    return world.transport.connectedNanos(machine, world.machine(peer));
  }

  @Override
  public Connection connect(int peer, int port, long timeoutNanos, Connection.Handler handler) {
    return Socket.dial(machine, world.machine(peer), port, timeoutNanos, handler);
  }

  @Override
  public void listen(int port, Connection.Handler handler) {
    machine.listen(port, handler);
  }

  @Override
  public void stopListening(int port) {
    machine.listen(port, null);
  }

  @Override
  public @Nullable Membership joining() {
    return machine.joining;
  }

  @Override
  public void exit(String reason) {
    note("exits: " + reason);
    machine.exit(reason);
  }

  @Override
  public Reporter report() {
    return reporter;
  }

  @Override
  public Clients clients() {
    return clients;
  }

  @Override
  public boolean isTraced() {
    return world.tracer != null;
  }

  @Override
  public void note(String text) {
    if (world.tracer != null) {
      world.tracer.note(machine, text);
    }
  }
}
