package electsim.core.engine;

import electsim.core.api.Log;
import electsim.core.api.Protocol;
import electsim.core.model.Member;
import electsim.core.model.Setup;
import electsim.core.observer.Observer;
import electsim.core.observer.Scene;
import electsim.core.trace.TraceEvent;
import electsim.core.workload.Load;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the parts of a simulation together. One world is reset for trial after trial. */
final class World implements Scene {
  final Setup setup;
  final Protocol protocol;
  final RandomStreams random = new RandomStreams();
  final PacketPool pool = new PacketPool();
  final MessageCounter counter = new MessageCounter();
  final EventQueue queue;
  final Wire wire;
  final Transport transport;
  final Observer observer;
  final Machine[] machines;
  private final Machine[] machinesById;
  private final @Nullable WorkloadEngine workload;

  Load clients = Load.IDLE;

  /** Null unless the trial is traced. */
  @Nullable Tracer tracer;

  @SuppressWarnings("NullAway") // The parts keep the world, and use it only once it is whole.
  World(Setup setup, Protocol protocol) {
    this.setup = setup;
    this.protocol = protocol;
    List<Member> members = setup.members();
    queue = new EventQueue(pool, Transport::arrive);
    wire = new Wire(setup, queue, random.network);
    transport = new Transport(this);
    observer = new Observer(members, protocol.quorum(), this);
    workload = setup.workload() == null ? null : new WorkloadEngine(this, setup.workload());
    machines = new Machine[members.size()];
    machinesById = new Machine[members.get(members.size() - 1).id() + 1];
    for (int index = 0; index < machines.length; index++) {
      machines[index] = new Machine(this, index, members.get(index));
      machinesById[members.get(index).id()] = machines[index];
    }
  }

  /** Makes the clients of a new trial. */
  void replaceClients() {
    if (workload != null) {
      clients = workload.newLoad();
    }
  }

  /** Empties the world, and sets its clock. The random streams must have been seeded. */
  void reset(long startNanos) {
    queue.reset(startNanos);
    pool.reset();
    counter.reset();
    wire.reset();
    transport.reset();
    observer.reset();
    for (Machine machine : machines) {
      machine.reset();
    }
  }

  Machine machine(int id) {
    Machine machine = id >= 0 && id < machinesById.length ? machinesById[id] : null;
    if (machine == null) {
      throw new IllegalArgumentException("there is no node " + id);
    }
    return machine;
  }

  /** Disposes of a packet that will never be handled. */
  void drop(Packet packet, String reason) {
    if (tracer != null) {
      tracer.dropped(packet, reason);
    }
    pool.release(packet);
  }

  void dropAll(PacketList packets, String reason) {
    for (Packet packet = packets.poll(); packet != null; packet = packets.poll()) {
      drop(packet, reason);
    }
  }

  @Override
  public long nowNanos() {
    return queue.nowNanos();
  }

  @Override
  public boolean connected(int a, int b) {
    return wire.connected(a, b);
  }

  @Override
  public long electionMessages() {
    return counter.electionMessages();
  }

  @Override
  public Log log(int node) {
    return machines[node].process.node().log();
  }

  @Override
  public boolean isTraced() {
    return tracer != null;
  }

  @Override
  public void trace(TraceEvent event) {
    if (tracer != null) {
      tracer.emit(event);
    }
  }
}
