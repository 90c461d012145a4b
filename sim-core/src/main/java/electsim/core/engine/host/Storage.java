package electsim.core.engine.host;

import electsim.core.api.Disk;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.network.Packet;
import electsim.core.engine.network.PacketList;
import electsim.core.engine.network.Transport;
import electsim.core.model.Distribution;
import java.util.ArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A machine's disk, with the packets and actions that wait for its syncs, which are numbered. */
public final class Storage implements Disk<Object> {
  private final Machine machine;
  private final Transport transport;
  private final Distribution fsync;
  private final boolean instant;
  private final Alarm completion = Alarm.of(this::complete);
  private final Runnable onSynced = this::release;
  private final PacketList heldPackets = new PacketList();
  private final PacketList waitingActions = new PacketList();
  private final ArrayList<Distribution> slowdowns = new ArrayList<>();
  private int holds;

  private @Nullable Object written;
  private @Nullable Object syncing;
  private @Nullable Object durable;

  private long requested;
  private long started;
  private long startedNanos;
  private long completed;

  /** The last sync whose completion the process has handled. */
  private long noticed;

  /** The last sync that holds packets back. */
  private long barrier;

  Storage(Machine machine, Distribution fsync) {
    this.machine = machine;
    this.transport = machine.world.transport;
    this.fsync = fsync;
    this.instant = fsync.isZero();
  }

  void reset() {
    written = null;
    durable = null;
    holds = 0;
    if (!slowdowns.isEmpty()) {
      slowdowns.clear();
    }
    if (requested > 0 || !waitingActions.isEmpty()) {
      heldPackets.clear();
      waitingActions.clear();
      forgetSyncs();
    }
  }

  /** Gives the disk its first contents, unless it has some. */
  void format(Object blank) {
    if (written == null) {
      preload(blank);
    }
  }

  @Override
  public Object read() {
    return Objects.requireNonNull(written);
  }

  @Override
  public void write(Object state) {
    written = state;
  }

  @Override
  public void preload(Object state) {
    written = state;
    syncing = state;
    durable = state;
  }

  @Override
  public void sync() {
    if (takesNoTime()) {
      durable = written;
    } else {
      barrier = request();
    }
  }

  @Override
  public void sync(Runnable whenDurable) {
    if (takesNoTime()) {
      durable = written;
      machine.process.post(whenDurable);
    } else {
      Packet action = machine.world.pool.task(Packet.Kind.TASK, whenDurable);
      action.sync = request();
      waitingActions.add(action);
    }
  }

  void sendWhenSynced(Packet packet) {
    if (barrier > noticed) {
      packet.sync = barrier;
      heldPackets.add(packet);
    } else {
      transport.transmit(packet);
    }
  }

  /** The process died. What it wrote survives in the host's cache, and so reaches the disk. */
  void onProcessDeath() {
    durable = written;
    abandonSyncs();
    for (Packet packet = heldPackets.poll(); packet != null; packet = heldPackets.poll()) {
      if (packet.kind == Packet.Kind.FIN) {
        transport.transmit(packet);
      } else {
        machine.world.pool.release(packet);
      }
    }
  }

  void onHostDeath() {
    written = durable;
    abandonSyncs();
    for (Packet packet = heldPackets.poll(); packet != null; packet = heldPackets.poll()) {
      machine.world.pool.release(packet);
    }
  }

  /** Empties the disk of a process that is not running. */
  void wipe() {
    written = null;
    durable = null;
  }

  boolean isHeld() {
    return holds > 0;
  }

  /** Begins a slow-disk fault. With no time given, it holds every sync. */
  public void slowDown(@Nullable Distribution slowFsync) {
    if (slowFsync == null) {
      holds++;
    } else {
      slowdowns.add(slowFsync);
    }
  }

  public void recoverFrom(@Nullable Distribution slowFsync) {
    if (slowFsync != null) {
      slowdowns.remove(slowFsync);
    } else if (--holds == 0 && started > completed && !completion.isSet()) {
      machine.world.queue.setAfter(completion, 0);
    }
  }

  private boolean takesNoTime() {
    return instant && holds == 0 && requested == noticed && slowdowns.isEmpty();
  }

  /** Gives the number of the sync that will cover what has been written. */
  private long request() {
    if (started == completed) {
      start();
    } else if (startedNanos == machine.world.nowNanos()) {
      syncing = written;
    } else {
      requested = started + 1;
    }
    return requested;
  }

  private void start() {
    requested = ++started;
    startedNanos = machine.world.nowNanos();
    syncing = written;
    long nanos = fsync.sample(machine.world.random.hosts);
    for (Distribution slowFsync : slowdowns) {
      nanos = Math.max(nanos, slowFsync.sample(machine.world.random.hosts));
    }
    machine.awaitWork(completion, nanos);
  }

  private void complete() {
    if (isHeld()) {
      return;
    }
    durable = syncing;
    completed = started;
    if (requested > completed) {
      start();
    }
    machine.process.post(onSynced);
  }

  private void release() {
    noticed = completed;
    for (Packet packet = due(heldPackets); packet != null; packet = due(heldPackets)) {
      transport.transmit(packet);
    }
    for (Packet action = due(waitingActions); action != null; action = due(waitingActions)) {
      Runnable task = action.task;
      machine.world.pool.release(action);
      task.run();
    }
  }

  private @Nullable Packet due(PacketList list) {
    Packet first = list.peek();
    return first != null && first.sync <= noticed ? list.poll() : null;
  }

  private void abandonSyncs() {
    completion.silence();
    machine.world.transport.dropAll(waitingActions, "the process died");
    forgetSyncs();
  }

  private void forgetSyncs() {
    requested = 0;
    started = 0;
    completed = 0;
    noticed = 0;
    barrier = 0;
  }
}
