package electsim.core.engine.host;

import electsim.core.engine.network.PacketTracer;
import electsim.core.trace.Role;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.StateChanged;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what the engine does into trace events. It only ever reads the world. */
public final class Tracer extends PacketTracer {
  private final World world;
  private final @Nullable StateChanged[] states;
  private final BitSet touched = new BitSet();

  public Tracer(World world, Consumer<TraceEvent> listener) {
    super(world.queue, listener);
    this.world = world;
    this.states = new StateChanged[world.machines.length];
  }

  void expired(Machine machine, String timer) {
    emit(new TraceEvent.TimerExpired(world.nowNanos(), machine.id, timer));
  }

  /** The node has run a handler, so its description may have changed. */
  void touched(Machine machine) {
    touched.set(machine.index);
  }

  /**
   * Emits the states that changed. Only the observer's changes can touch a node that did not run.
   */
  public void flushStates(boolean observerChanged) {
    if (observerChanged) {
      for (Machine machine : world.machines) {
        flushState(machine);
      }
    } else {
      touched.stream().forEach(node -> flushState(world.machines[node]));
    }
    touched.clear();
  }

  private void flushState(Machine machine) {
    StateChanged last = states[machine.index];
    Role role = world.observer.role(machine.index);
    int leader = world.observer.leaderOf(machine.index);
    boolean sameRole = last != null && last.role() == role && last.leader() == leader;
    if (sameRole && !touched.get(machine.index)) {
      return;
    }
    String state = machine.process.isAlive() ? machine.process.node().describe() : "down";
    if (last == null || !sameRole || !last.state().equals(state)) {
      StateChanged change = new StateChanged(world.nowNanos(), machine.id, role, leader, state);
      states[machine.index] = change;
      emit(change);
    }
  }
}
