package electsim.core.engine;

import electsim.core.api.Message;
import electsim.core.api.StableStart;
import electsim.core.model.Effect.How;
import electsim.core.model.Member;

/** A node's host: its clock, and the life of its process under faults, which stack. */
final class Machine {
  final World world;
  final int index;
  final int id;
  final Member member;
  final NodeProcess process;
  final NodeClock clock;
  final Storage storage;
  final Sockets sockets = new Sockets();
  private final NodeContext context;
  private final Alarm teardown = Alarm.of(() -> sockets.closeAll(Socket::close));

  private MessageCounter.Type lastType;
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
    this.lastType = world.counter.batches;
    this.process = new NodeProcess(world, this, member.host().processing());
    this.clock = new NodeClock(world.queue, member.host().clockDrift());
    this.storage = new Storage(this, member.host().fsync());
    this.context = new NodeContext(world, this, index);
  }

  void reset() {
    process.reset();
    storage.reset();
    sockets.reset();
    kills = 0;
    crashes = 0;
    pauses = 0;
    stackLife = 0;
    clock.reset(world.random.hosts);
  }

  /** Sends a message in a packet, once the syncs that it must wait for are done. */
  void send(Packet packet, Message message) {
    // A node tends to send the same type again and again.
    if (lastType.messageClass != message.getClass()) {
      lastType = world.counter.typeOf(message);
    }
    packet.message = message;
    packet.type = lastType;
    storage.sendWhenSynced(packet);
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
    starting();
    process.started(world.protocol.boot(context));
  }

  void startSettled(StableStart start) {
    starting();
    process.started(world.protocol.settled(context, start));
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

  private void starting() {
    world.observer.started(index, !storage.isHeld());
    process.starting();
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
