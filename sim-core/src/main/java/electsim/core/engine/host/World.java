package electsim.core.engine.host;

import electsim.core.api.Log;
import electsim.core.api.Protocol;
import electsim.core.engine.clock.Agenda;
import electsim.core.engine.clock.EventQueue;
import electsim.core.engine.network.MessageCounter;
import electsim.core.engine.network.PacketPool;
import electsim.core.engine.network.Transport;
import electsim.core.engine.network.Wire;
import electsim.core.model.Member;
import electsim.core.model.Setup;
import electsim.core.observer.Observer;
import electsim.core.observer.WorldView;
import electsim.core.trace.TraceEvent;
import electsim.core.workload.Load;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the parts of a simulation together. One world is reset for trial after trial. */
public final class World extends WorldView {
  public final Setup setup;
  public final Protocol protocol;
  public final RandomStreams random = new RandomStreams();
  final PacketPool pool = new PacketPool();
  public final MessageCounter counter;
  public final EventQueue queue;
  public final Agenda agenda;
  public final Wire wire;
  final Transport transport;
  public final Observer observer;
  public final Machine[] machines;
  private final Machine[] machinesById;
  private final @Nullable WorkloadEngine workload;

  public Load clients = Load.IDLE;

  /** Null unless the trial is traced. */
  public @Nullable Tracer tracer;

  @SuppressWarnings("NullAway") // The parts keep the world, and use it only once it is whole.
  public World(Setup setup, Protocol protocol) {
    this.setup = setup;
    this.protocol = protocol;
    List<Member> members = setup.members();
    queue = new EventQueue(pool);
    agenda = new Agenda(queue);
    transport = new Transport(setup, protocol.peerLinks(), queue, pool, random.network);
    wire = transport.wire;
    counter = transport.counter;
    observer = new Observer(members, protocol, this);
    workload = setup.workload() == null ? null : new WorkloadEngine(this, setup.workload());
    machines = new Machine[members.size()];
    machinesById = new Machine[members.get(members.size() - 1).id() + 1];
    for (int index = 0; index < machines.length; index++) {
      machines[index] = new Machine(this, index, members.get(index));
      machinesById[members.get(index).id()] = machines[index];
    }
  }

  /** Makes the clients of a new trial. */
  public void replaceClients() {
    if (workload != null) {
      clients = workload.newLoad();
    }
  }

  /** Empties the world, and sets its clock. The random streams must have been seeded. */
  public void reset(long startNanos) {
    queue.reset(startNanos);
    agenda.reset();
    transport.reset();
    observer.reset();
    for (Machine machine : machines) {
      machine.reset();
    }
  }

  public Machine machine(int id) {
    Machine machine = id >= 0 && id < machinesById.length ? machinesById[id] : null;
    if (machine == null) {
      throw new IllegalArgumentException("there is no node " + id);
    }
    return machine;
  }

  /** Whether the leader has been told to stop, or has been removed, and has not yet gone. */
  public boolean isLeaderLeaving() {
    int leader = observer.leaderIndex();
    return leader >= 0
        && (machines[leader].isExiting() || !observer.membership().contains(machines[leader].id));
  }

  /**
   * How many entries a follower must have applied to be level with the leader, which must exist.
   */
  public long entriesToCatchUp() {
    return protocol.replicates() ? observer.appliedLength(observer.leaderIndex()) : 0;
  }

  /** Traces what follows or, given null, stops tracing. */
  public void traceTo(@Nullable Consumer<TraceEvent> listener) {
    tracer = listener == null ? null : new Tracer(this, listener);
    transport.tracer = tracer;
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
  public boolean isWhole() {
    return wire.isWhole();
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
  public void onNews() {
    queue.pause();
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
