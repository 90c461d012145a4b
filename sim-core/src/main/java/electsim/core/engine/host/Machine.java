package electsim.core.engine.host;

import electsim.core.api.AdminReply;
import electsim.core.api.Membership;
import electsim.core.api.Node;
import electsim.core.api.StableStart;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.network.Endpoint;
import electsim.core.engine.network.Packet;
import electsim.core.model.AdminRequest;
import electsim.core.model.Effect.How;
import electsim.core.model.Member;
import org.jspecify.annotations.Nullable;

/**
 * A node's host: its clock, and the life of its process under faults, which stack, and under an
 * operator.
 */
public final class Machine extends Endpoint {
  final World world;
  public final Member member;
  public final NodeProcess process;
  final NodeClock clock;
  public final Storage storage;
  private final NodeContext context;
  private final Alarm teardown = Alarm.of(this::closeConnections);
  private final Alarm exit = Alarm.of(this::kill);

  private int kills;
  private int crashes;
  private int pauses;

  /** How the operator stopped it, which holds it down as a fault would; null if not. */
  private @Nullable How haltedBy;

  /** Why its last process ended itself; null if it did not. */
  private @Nullable String exitReason;

  /** Whether its next start is its first with this disk, and so makes it join a cluster. */
  private boolean blank;

  /** See {@link electsim.core.api.Context#joining}. */
  @Nullable Membership joining;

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
    haltedBy = null;
    exitReason = null;
    joining = null;
    blank = member.spare();
    clock.reset(world.random.hosts);
    if (member.spare()) {
      process.stop(); // Its first start is then a restart, for which peers need not wait to redial.
      halt(How.KILL);
    }
  }

  /** Whether nothing stops it, pauses it or holds its syncs. */
  public boolean isRunning() {
    return mayBoot() && exitReason == null && !storage.isHeld();
  }

  /** Whether the process has been told to stop and is still handing over. */
  public boolean isExiting() {
    return kills > 0 && process.isAlive();
  }

  /** Without TCP, only a process can answer. */
  @Override
  public boolean answers() {
    boolean isMeantToRun = kills == 0 && exitReason == null;
    return crashes == 0 && (isMeantToRun || process.isAlive() || world.transport.isTcp());
  }

  @Override
  protected boolean hasProcess() {
    return process.isAlive();
  }

  @Override
  protected boolean isAwake() {
    return process.isAlive() && pauses == 0;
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
    exitReason = null;
    if (process.incarnation() > 0) {
      teardown.silence();
      closeConnections();
    }
    starting();
    connect();
    process.started(world.protocol.boot(context));
  }

  /** Tells whether the protocol constructs settled nodes. If not, the world must be reset. */
  boolean startSettled(StableStart start) {
    starting();
    watchLinks();
    Node node = world.protocol.settled(context, start);
    if (node != null) {
      process.started(node);
    }
    return node != null;
  }

  /** An operator stops the process. If it is down already, this only keeps it so. */
  public void halt(How how) {
    if (haltedBy == null) {
      haltedBy = process.isAlive() ? how : How.KILL;
      world.observer.stopped(index);
      beginStop(haltedBy);
    }
  }

  public boolean isHalted() {
    return haltedBy != null;
  }

  /** An operator empties the disk of a halted process. */
  public void wipe() {
    kill(); // In case it is still handing over.
    storage.wipe();
    blank = true;
  }

  /** An operator starts the process, which a fault may still keep down. */
  public void launch() {
    boolean wasTurnedAway = exitReason != null && joining != null && !joining.contains(id);
    if (blank || wasTurnedAway) {
      blank = false;
      joining = world.observer.membership();
    }
    How how = haltedBy;
    haltedBy = null;
    if (how == null) {
      boot();
    } else {
      endStop(how);
    }
  }

  /** Hands an operator's request to the process, in its turn. */
  public void ask(AdminRequest request, AdminReply reply) {
    process.post(() -> process.node().onAdminRequest(request, reply));
  }

  /** The process ends itself. It is frozen until its running handler has returned. */
  void exit(String reason) {
    exitReason = reason;
    world.observer.stopped(index);
    process.setPaused(true);
    world.queue.setAfter(exit, 0);
  }

  public @Nullable String exitReason() {
    return exitReason;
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
        watchLinks();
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
    watchLinks();
  }

  private void fallSilent() {
    forgetConnections();
    world.clients.onSilence(index);
  }

  private void die() {
    exit.silence();
    process.stop();
    world.observer.died(index);
  }
}
