package electsim.core.engine.procedure;

import electsim.core.api.AdminReply;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.model.AdminRequest;
import electsim.core.model.Procedure;
import electsim.core.model.Step;
import electsim.core.model.Time;
import electsim.core.result.ProcedureFigures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one trial's procedure step by step and node by node, until it is done or stuck. */
public final class Operator {
  private static final long RETRY_NANOS = Time.SECOND;
  private static final long FIRST_LOOK_NANOS = 100 * Time.MICROSECOND;

  /** The operator looks again after this share of the wait so far, and so is never much late. */
  private static final int LOOKS_PER_WAIT = 200;

  private final World world;
  private final Procedure procedure;
  private final Runnable onOver;
  private final Roster roster;
  private final Logbook logbook;
  private final Alarm next;
  private final Alarm timeout;
  private final boolean triesAgain;

  private Runnable continuation = () -> {};

  /** How an optional step goes on after its timeout. */
  private Runnable regardless = () -> {};

  private long roundStartNanos;
  private int stepIndex;
  private List<Machine> remaining = new ArrayList<>();
  private boolean over;

  /** Why the operator cannot go on yet. */
  private String obstacle = "";

  /** The request that awaits an answer. A late answer to any other is ignored. */
  private @Nullable Petition petition;

  /**
   * Makes an operator who calls {@code onOver} once no step is left to take.
   *
   * @param triesAgain whether a round that gets stuck is followed by the next, as over the years
   */
  @SuppressWarnings("NullAway") // The alarms ring only once the operator is whole.
  public Operator(World world, boolean triesAgain, Runnable onOver) {
    this.next = world.agenda.appointment(this::resume);
    this.timeout = world.agenda.appointment(this::giveUp);
    this.triesAgain = triesAgain;
    this.world = world;
    this.procedure = world.setup.procedure();
    this.onOver = onOver;
    this.roster = new Roster(world);
    this.logbook = new Logbook(world);
  }

  /** Begins on time, which at time zero is after the faults. */
  public void start() {
    after(procedure.firstNanos(), this::beginRound);
  }

  public boolean isOver() {
    return over;
  }

  /** The observer has seen a change. */
  public void onNews() {
    roster.updateClients();
    logbook.onNews();
  }

  /** Gives the figures so far. The operator works on, as a fault that has begun still ends. */
  public ProcedureFigures endMeasuring() {
    return logbook.read();
  }

  private void beginRound() {
    roundStartNanos = world.agenda.nowNanos();
    logbook.beginRound();
    stepIndex = 0;
    beginStep();
  }

  private void endRound() {
    logbook.endRound();
    awaitNextRound();
  }

  private void awaitNextRound() {
    long nowNanos = world.agenda.nowNanos();
    long nextNanos = Math.max(nowNanos, roundStartNanos + procedure.everyNanos());
    if (procedure.recurs() && nextNanos < world.setup.durationNanos()) {
      after(nextNanos - nowNanos, this::beginRound);
    } else {
      finish();
    }
  }

  private Step step() {
    return procedure.steps().get(stepIndex);
  }

  private void beginStep() {
    logbook.beginStep(stepIndex + 1, step().action().verb());
    setTimeout();
    await(() -> roster.obstacleToChoosing(step()), this::chooseNodes);
  }

  private void chooseNodes() {
    remaining = roster.choose(step());
    if (!remaining.isEmpty()) {
      beginTurn(roster.takeFirst(remaining, step().order()));
    } else if (step().action() instanceof Step.Wait wait) {
      logbook.beginTurn(null);
      timeout.silence();
      after(wait.nanos(), this::endTurn);
    } else {
      logbook.beginTurn(null);
      logbook.remark("it found no node to take");
      endTurn();
    }
  }

  private void beginTurn(Machine machine) {
    logbook.beginTurn(machine);
    setTimeout();
    Step.Action action = step().action();
    if (action instanceof Step.Stop stop) {
      stop(machine, stop, this::settle);
    } else if (action instanceof Step.Restart restart) {
      stop(machine, restart.stop(), () -> keepDown(machine, restart));
    } else if (action instanceof Step.Request request) {
      petition = new Petition(new AdminRequest(request.kind(), machine.id));
      world.observer.setHandOverWanted(
          request.kind() == AdminRequest.Kind.TRANSFER
              || (request.kind() == AdminRequest.Kind.REMOVE && roster.leads(machine)));
      regardless = this::endTurn;
      petition.make();
    } else {
      start(machine);
    }
  }

  private void stop(Machine machine, Step.Stop stop, Runnable then) {
    roster.onStopping(machine);
    machine.halt(stop.how());
    await(() -> machine.isExiting() ? "node " + machine.id + " has not exited" : null, then);
  }

  /** The timeout is for waiting on the cluster, so it begins again after the time down. */
  private void keepDown(Machine machine, Step.Restart restart) {
    timeout.silence();
    if (restart.wipe()) {
      machine.wipe();
    }
    after(
        restart.downNanos(),
        () -> {
          setTimeout();
          start(machine);
        });
  }

  private void start(Machine machine) {
    machine.launch();
    roster.onStarted(machine);
    logbook.expectToRun(machine);
    settle();
  }

  /** Waits for the step's {@code then}. */
  private void settle() {
    boolean whole = step().thenNanos() == Step.UNTIL_WHOLE;
    if (whole || step().thenNanos() == Step.UNTIL_HEALTHY) {
      await(new HealthCheck(world, roster, whole)::obstacle, this::endTurn);
    } else {
      timeout.silence();
      after(step().thenNanos(), this::endTurn);
    }
  }

  private void endTurn() {
    timeout.silence();
    world.observer.setHandOverWanted(false);
    logbook.endTurn();
    if (!remaining.isEmpty()) {
      beginTurn(roster.takeNext(remaining, step().order()));
    } else if (++stepIndex < procedure.steps().size()) {
      beginStep();
    } else {
      endRound();
    }
  }

  /** Goes on once there is no obstacle. Each look is an event, so the observer is up to date. */
  private void await(Supplier<@Nullable String> look, Runnable then) {
    long sinceNanos = world.agenda.nowNanos();
    regardless = then;
    after(0, () -> look(look, sinceNanos, then));
  }

  private void look(Supplier<@Nullable String> look, long sinceNanos, Runnable then) {
    String found = look.get();
    if (found == null) {
      then.run();
    } else {
      obstacle = found;
      long delayNanos = FIRST_LOOK_NANOS + (world.agenda.nowNanos() - sinceNanos) / LOOKS_PER_WAIT;
      after(delayNanos, () -> look(look, sinceNanos, then));
    }
  }

  private void after(long delayNanos, Runnable action) {
    continuation = action;
    world.queue.setAfter(next, delayNanos);
  }

  private void setTimeout() {
    world.queue.setAfter(timeout, step().timeoutNanos());
  }

  private void resume() {
    continuation.run();
  }

  private void giveUp() {
    next.silence();
    petition = null;
    if (step().optional()) {
      logbook.remark("the operator gave up waiting: " + obstacle);
      setTimeout();
      regardless.run();
    } else {
      world.observer.setHandOverWanted(false);
      logbook.stuck(obstacle);
      if (triesAgain) {
        awaitNextRound();
      } else {
        finish();
      }
    }
  }

  private void finish() {
    over = true;
    onOver.run();
  }

  /** A request to whichever node leads, made again every second until it is granted. */
  private final class Petition implements AdminReply {
    private final AdminRequest request;

    Petition(AdminRequest request) {
      this.request = request;
    }

    void make() {
      after(RETRY_NANOS, this::make);
      Machine leader = roster.leader();
      if (leader == null) {
        refuse(Roster.NO_LEADER);
      } else {
        obstacle = "node " + leader.id + " did not answer";
        leader.ask(request, this);
      }
    }

    @Override
    public void done() {
      if (equals(petition)) {
        petition = null;
        roster.onGranted(request);
        settle();
      }
    }

    @Override
    public void refuse(String reason) {
      if (equals(petition)) {
        obstacle = reason;
        logbook.refused(reason);
      }
    }
  }
}
