package electsim.core.engine;

import electsim.core.api.Connection;
import electsim.core.trace.Role;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.StateChanged;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what the engine does into trace events. It only ever reads the world. */
final class Tracer {
  private final World world;
  private final Consumer<TraceEvent> listener;
  private final @Nullable StateChanged[] states;
  private final BitSet touched = new BitSet();
  private long packets;

  Tracer(World world, Consumer<TraceEvent> listener) {
    this.world = world;
    this.listener = listener;
    this.states = new StateChanged[world.machines.length];
  }

  void emit(TraceEvent event) {
    listener.accept(event);
  }

  void sent(Packet p) {
    p.number = ++packets;
    emit(new TraceEvent.Sent(now(), p.number, p.from.id, p.to.id, p.message));
  }

  void delivered(Packet p) {
    emit(new TraceEvent.Delivered(now(), p.number, p.from.id, p.to.id, p.message));
  }

  void delayed(Packet p) {
    if (p.carriesMessage()) {
      String reason = world.transport.whyLost(p);
      emit(new TraceEvent.Delayed(now(), p.number, p.from.id, p.to.id, p.message, reason));
    }
  }

  void dropped(Packet p, String reason) {
    if (p.carriesMessage()) {
      emit(new TraceEvent.Dropped(now(), p.number, p.from.id, p.to.id, p.message, reason));
    }
  }

  void expired(Machine machine, String timer) {
    emit(new TraceEvent.TimerExpired(now(), machine.id, timer));
  }

  void note(Machine machine, String text) {
    emit(new TraceEvent.Noted(now(), machine.id, text));
  }

  void connectionEnded(Machine machine, Machine peer, Connection.End end) {
    String how =
        switch (end) {
          case REFUSED -> " was refused";
          case TIMED_OUT -> " timed out";
          case CLOSED -> " was closed";
        };
    note(machine, "the connection to " + peer.id + how);
  }

  void faultBegan(int occurrence, String type, Strike strike) {
    List<Integer> ids = strike.nodes().stream().mapToObj(node -> world.machines[node].id).toList();
    emit(new TraceEvent.FaultBegan(now(), occurrence, type, ids, strike.description()));
  }

  /** The node has run a handler, so its description may have changed. */
  void touched(Machine machine) {
    touched.set(machine.index);
  }

  /**
   * Emits the states that changed. Only the observer's changes can touch a node that did not run.
   */
  void flushStates(boolean observerChanged) {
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
      StateChanged change = new StateChanged(now(), machine.id, role, leader, state);
      states[machine.index] = change;
      emit(change);
    }
  }

  private long now() {
    return world.nowNanos();
  }
}
