package electsim.core.engine.host;

import electsim.core.api.Node;
import electsim.core.api.StableStart;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.network.Endpoint;
import electsim.core.engine.network.Packet;
import electsim.core.model.Effect.How;
import electsim.core.model.Member;

/** A node's host: its clock, and the life of its process under faults, which stack. */
public final class Machine extends Endpoint {
  final World world;
  public final Member member;
  public final NodeProcess process;
  final NodeClock clock;
  public final Storage storage;
  private final NodeContext context;
  private final Alarm teardown = Alarm.of(this::closeConnections);

  private int kills;
  private int crashes;
  private int pauses;

  @SuppressWarnings("NullAway") // The parts keep the machine, and use it only once it is whole.
  Machine(World world, int index, Member member) {
    super(world.transport, index, member.id());
    this.world = world;
    this.member = member;
    this.process = new NodeProcess(world, this, member.host().processing());
    this.clock = new NodeClock(world.queue, member.host().clockDrift());
    this.storage = new Storage(this, member.host().fsync());
    this.context = new NodeContext(world, this, index);
  }

  void reset() {
    process.reset();
    storage.reset();
    resetConnections();
    kills = 0;
    crashes = 0;
    pauses = 0;
    clock.reset(world.random.hosts);
  }

  /** Whether no fault stops it, pauses it or holds its syncs. */
  public boolean isRunning() {
    return mayBoot() && !storage.isHeld();
  }

  /** Whether the process has been told to stop and is still handing over. */
  public boolean isExiting() {
    return kills > 0 && process.isAlive();
  }

  /** Without TCP, only a process can answer. */
  @Override
  public boolean answers() {
    return crashes == 0 && (kills == 0 || process.isAlive() || world.transport.isTcp());
  }

  @Override
  protected boolean hasProcess() {
    return process.isAlive();
  }

  @Override
  protected int incarnation() {
    return process.incarnation();
  }

  @Override
  protected void receive(Packet packet) {
    process.receive(packet);
  }

  @Override
  protected void post(Runnable task) {
    process.post(task);
  }

  @Override
  protected void sendWhenSynced(Packet packet) {
    storage.sendWhenSynced(packet);
  }

  @Override
  protected void setAfter(Alarm alarm, long delayNanos) {
    clock.setAfter(alarm, delayNanos);
  }

  /** Starts the process, unless it is running or a fault keeps it down. */
  public void boot() {
    if (process.isAlive() || !mayBoot()) {
      return;
    }
    if (process.incarnation() > 0) {
      teardown.silence();
      reconnect();
    }
    starting();
    process.started(world.protocol.boot(context));
  }

  /** Tells whether the protocol constructs settled nodes. If not, the world must be reset. */
  boolean startSettled(StableStart start) {
    starting();
    Node node = world.protocol.settled(context, start);
    if (node != null) {
      process.started(node);
    }
    return node != null;
  }

  public void beginStop(How how) {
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

  public void endStop(How how) {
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
  public void reportCondition() {
    world.observer.setCondition(index, process.isAlive() && pauses == 0, !storage.isHeld());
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
      fallSilent();
    }
    die();
    storage.onProcessDeath();
  }

  private void crash() {
    stopSending();
    teardown.silence();
    fallSilent();
    die();
    storage.onHostDeath();
  }

  private void fallSilent() {
    forgetConnections();
    world.clients.onSilence(index);
  }

  private void die() {
    process.stop();
    world.observer.died(index);
  }
}
