package electsim.core.engine;

import electsim.core.api.Node;
import electsim.core.api.StableStart;
import electsim.core.model.Effect.How;
import electsim.core.model.Member;
import electsim.core.model.Time;
import java.util.function.Supplier;

/** A node's host: its clock, and the life of its process under faults, which stack. */
final class Machine {
  final World world;
  final int index;
  final int id;
  final Member member;
  final NodeProcess process;
  final Storage storage;
  final Sockets sockets = new Sockets();
  private final NodeContext context;
  private final Supplier<Node> booter;
  private final Alarm teardown = Alarm.of(() -> sockets.closeAll(Socket::close));

  private double clockError;
  private int kills;
  private int crashes;
  private int pauses;
  private int stackLife;

  @SuppressWarnings("NullAway") // The parts keep the machine, and use it only once it is whole.
  Machine(World world, int index, Member member) {
    this.world = world;
    this.index = index;
    this.id = member.id();
    this.member = member;
    this.process = new NodeProcess(world, this, member.host().processing());
    this.storage = new Storage(this, member.host().fsync());
    this.context = new NodeContext(world, this, index);
    this.booter = () -> world.protocol.boot(context);
  }

  void reset() {
    process.reset();
    storage.reset();
    sockets.reset();
    kills = 0;
    crashes = 0;
    pauses = 0;
    stackLife = 0;
    double drift = member.host().clockDrift();
    clockError = drift == 0 ? 0 : drift * (2 * world.random.hosts.nextDouble() - 1);
  }

  long clockNanos() {
    long nowNanos = world.nowNanos();
    return clockError == 0 ? nowNanos : nowNanos + Math.round(nowNanos * clockError);
  }

  /** How long a delay on this machine's clock really takes. */
  long realNanos(long delayNanos) {
    long nanos = delayNanos < 0 ? 0 : delayNanos > 10 * Time.LIMIT ? 10 * Time.LIMIT : delayNanos;
    return clockError == 0 ? nanos : (long) Math.ceil(nanos / (1 + clockError));
  }

  /** Whether no fault stops it, pauses it or holds its syncs. */
  boolean isRunning() {
    return mayBoot() && !storage.isHeld();
  }

  /** Whether the process has been told to stop and is still handing over. */
  boolean isExiting() {
    return kills > 0 && process.isAlive();
  }

  /** Whether it answers a connection's packets. Without TCP, only a process can. */
  boolean answers() {
    return crashes == 0 && (kills == 0 || process.isAlive() || world.transport.isTcp());
  }

  /** Changes whenever it forgets all of its connections. */
  int stackLife() {
    return stackLife;
  }

  /** Starts the process, unless it is running or a fault keeps it down. */
  void boot() {
    if (process.isAlive() || !mayBoot()) {
      return;
    }
    if (process.incarnation() > 0) {
      teardown.silence();
      sockets.closeAll(Socket::close);
      world.transport.reconnect(this);
    }
    start(booter);
  }

  void startSettled(StableStart start) {
    start(() -> world.protocol.settled(context, start));
  }

  void beginStop(How how) {
    switch (how) {
      case KILL -> {
        kills++;
        kill();
      }
      case SHUTDOWN -> {
        if (kills++ == 0) {
          process.post(() -> process.node().onShutdown(() -> process.post(this::kill)));
        }
      }
      case CRASH -> {
        crashes++;
        crash();
      }
      case PAUSE -> {
        pauses++;
        process.setPaused(true);
        reportCondition();
      }
    }
  }

  void endStop(How how) {
    switch (how) {
      case KILL, SHUTDOWN -> {
        if (--kills == 0) {
          kill(); // In case a hand-over has outlasted the fault.
        }
      }
      case CRASH -> crashes--;
      case PAUSE -> {
        pauses--;
        reportCondition();
        process.setPaused(pauses > 0);
      }
    }
    boot();
  }

  /** Tells the observer whether the node is running. */
  void reportCondition() {
    world.observer.setRunning(index, process.isAlive() && pauses == 0 && !storage.isHeld());
  }

  private boolean mayBoot() {
    return kills == 0 && crashes == 0 && pauses == 0;
  }

  private void start(Supplier<Node> constructor) {
    world.observer.started(index, !storage.isHeld());
    process.start(constructor);
  }

  private void kill() {
    if (!process.isAlive()) {
      return;
    }
    if (world.transport.isTcp()) {
      long teardownNanos = member.host().teardown().sample(world.random.hosts);
      world.queue.setAfter(teardown, teardownNanos);
      world.clients.onReset(index, teardownNanos);
    } else {
      forgetConnections();
    }
    die();
    storage.onProcessDeath();
  }

  private void crash() {
    world.wire.onCrash(index);
    teardown.silence();
    forgetConnections();
    die();
    storage.onHostDeath();
  }

  private void forgetConnections() {
    stackLife++;
    sockets.closeAll(Socket::markClosed);
    world.clients.onSilence(index);
  }

  private void die() {
    process.stop();
    world.observer.died(index);
  }
}
