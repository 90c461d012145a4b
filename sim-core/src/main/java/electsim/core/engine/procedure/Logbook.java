package electsim.core.engine.procedure;

import static electsim.core.model.Member.NOBODY;
import static electsim.core.result.Outage.UNFINISHED;

import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.result.Cause;
import electsim.core.result.ProcedureFigures;
import electsim.core.result.ProcedureFigures.Stuck;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.StepEvent.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures and traces what the operator does. */
final class Logbook {
  private final World world;
  private final Tolerance tolerance;
  private final List<Turn> turns = new ArrayList<>();
  private final List<Long> roundNanos = new ArrayList<>();
  private @Nullable Stuck stuck;
  private long roundStartNanos;
  private int step;
  private String verb = "";
  private int place;

  // The turn under way.
  private boolean inTurn;
  private int node = NOBODY;
  private boolean led;
  private long beginNanos;
  private long unavailableBeforeNanos;
  private int leastTolerance;
  private String remark = "";
  private String lastRefusal = "";
  private @Nullable Machine started;

  Logbook(World world) {
    this.world = world;
    this.tolerance = new Tolerance(world);
  }

  void beginRound() {
    roundStartNanos = world.agenda.nowNanos();
  }

  void endRound() {
    roundNanos.add(world.agenda.nowNanos() - roundStartNanos);
  }

  void beginStep(int number, String itsVerb) {
    step = number;
    verb = itsVerb;
    place = 0;
    node = NOBODY;
  }

  /** Begins a node's turn or, given null, that of a step without one. */
  void beginTurn(@Nullable Machine machine) {
    inTurn = true;
    place++;
    node = machine == null ? NOBODY : machine.id;
    led = machine != null && machine.index == world.observer.leaderIndex();
    beginNanos = world.agenda.nowNanos() - roundStartNanos;
    unavailableBeforeNanos = world.observer.unavailableNanos();
    world.clients.takeCost();
    leastTolerance = Integer.MAX_VALUE;
    remark = "";
    lastRefusal = "";
    started = null;
    trace(Phase.BEGAN, "");
    if (machine != null) {
      world.observer.disturbed(new Cause.ByStep(action()));
    }
  }

  void onNews() {
    leastTolerance = Math.min(leastTolerance, tolerance.now());
  }

  void remark(String text) {
    remark = text;
  }

  /**
   * The operator has started this node, so it is worth a remark if it is down at the turn's end.
   */
  void expectToRun(Machine machine) {
    started = machine;
  }

  void refused(String reason) {
    if (!reason.equals(lastRefusal)) {
      lastRefusal = reason;
      trace(Phase.REFUSED, reason);
    }
  }

  void endTurn() {
    turns.add(closeTurn(world.agenda.nowNanos() - roundStartNanos));
    trace(Phase.ENDED, remark);
  }

  void stuck(String reason) {
    if (inTurn) {
      turns.add(closeTurn(UNFINISHED));
    }
    roundNanos.add(UNFINISHED);
    stuck = new Stuck(step, action(), reason);
    trace(Phase.STUCK, reason);
  }

  ProcedureFigures read() {
    if (inTurn && roundNanos.isEmpty()) {
      turns.add(closeTurn(UNFINISHED));
    }
    List<Long> rounds = roundNanos.isEmpty() ? List.of(UNFINISHED) : List.copyOf(roundNanos);
    return new ProcedureFigures(List.copyOf(turns), rounds, stuck);
  }

  private Turn closeTurn(long endNanos) {
    inTurn = false;
    onNews();
    if (started != null && !started.process.isAlive()) {
      String exit = started.exitReason();
      remark = exit == null ? "a fault keeps the node down" : "the node exited: " + exit;
    }
    return new Turn(
        step,
        place,
        verb,
        node,
        led,
        beginNanos,
        endNanos,
        world.observer.unavailableNanos() - unavailableBeforeNanos,
        world.clients.takeCost(),
        leastTolerance,
        remark);
  }

  private String action() {
    return ProcedureFigures.action(verb, node);
  }

  private void trace(Phase phase, String text) {
    world.trace(new TraceEvent.StepEvent(world.nowNanos(), phase, step, node, action(), text));
  }
}
