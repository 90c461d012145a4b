package electsim.core.engine;

import electsim.core.api.Membership;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.engine.clock.DeliveryPool;
import electsim.core.engine.fault.FaultSchedule;
import electsim.core.engine.host.BootedStart;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.SettledStart;
import electsim.core.engine.host.World;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.observer.Observer;
import electsim.core.result.Leadership;
import electsim.core.result.Outage;
import electsim.core.result.Traffic;
import electsim.core.result.Trial;
import electsim.core.result.Violations;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs trials of one protocol in one setup. A trial depends only on the seed and its own number.
 * Reuse a simulator for speed, but keep it to one thread.
 */
public final class Simulator {
  /** How long an outage gets to end, after the last fault or the end of the duration. */
  public static final long GRACE_NANOS = 5 * Time.MINUTE;

  private final Setup setup;
  private final World world;
  private final Observer observer;
  private final BooleanSupplier hasNews;
  private final BooleanSupplier isOver = this::isOver;
  private final FaultSchedule faults;
  private final List<Member> voters;
  private final boolean stopsOnRecovery;
  private long limitNanos;
  private long events;
  private boolean capped;

  public Simulator(Setup setup, Protocol protocol) {
    if (setup.durationNanos() == 0 && setup.faults().stream().anyMatch(Fault::recursForEver)) {
      throw new IllegalArgumentException("a fault that recurs for ever needs a duration");
    }
    this.setup = setup;
    this.world = new World(setup, protocol);
    this.observer = world.observer;
    this.hasNews = observer::hasNews;
    this.faults = new FaultSchedule(world, this::onFaultsQuiet);
    this.voters = setup.members().stream().filter(Member::voter).toList();
    this.stopsOnRecovery =
        setup.durationNanos() == 0
            && (setup.stopWhenRecovered()
                || setup.faults().stream().allMatch(Fault::isPermanentStop));
  }

  /** Boots a node in a world of its own, for a caller who wants to see what kind of node it is. */
  public static Node bootOneNode(Setup setup, Protocol protocol) {
    World world = new World(setup, protocol);
    world.reset(0);
    Machine machine = world.machine(Membership.of(setup.members()).voters()[0]);
    machine.boot();
    return machine.process.node();
  }

  public Trial run(long seed, long trial) {
    world.random.reseed(seed, trial);
    world.replaceClients();
    faults.reset();
    capped = false;
    if (setup.start() == Setup.Start.STABLE) {
      startStable();
    } else {
      startCold();
    }
    runUntil(isOver);

    long simulatedNanos = world.nowNanos();
    world.clients.endMeasuring();
    Traffic traffic = world.counter.snapshot();
    Leadership leadership = observer.endMeasuring();
    if (setup.durationNanos() > 0) {
      limitNanos += GRACE_NANOS;
      runUntil(observer::isOutageResolved);
    }
    boolean recovered = hasRecovered();
    boolean available = isAvailable();
    List<Outage> outages = observer.outages();
    Violations violations = observer.violations();
    if (!world.clients.isResolved() && !setup.stopWhenRecovered()) {
      awaitClients();
    }
    return new Trial(
        trial,
        simulatedNanos,
        events,
        capped,
        recovered,
        available,
        faults.skipped(),
        outages,
        traffic,
        leadership,
        violations,
        world.clients.requestFigures(),
        world.clients.sessionFigures());
  }

  /** Runs on until clients know their fate. Nothing else is measured or traced any more. */
  private void awaitClients() {
    world.traceTo(null);
    runUntil(world.clients::isResolved);
  }

  /** Runs a trial exactly as {@link #run} does, and tells the listener all that happens. */
  public Trial trace(long seed, long trial, Consumer<TraceEvent> listener) {
    world.traceTo(listener);
    try {
      return run(seed, trial);
    } finally {
      world.traceTo(null);
    }
  }

  private void startStable() {
    Protocol protocol = world.protocol;
    Rng rng = world.random.start;
    int drawn = rng.pick(voters).id();
    int proposed = setup.initialLeader() == Member.NOBODY ? drawn : setup.initialLeader();
    long settlingNanos = Math.max(protocol.settlingNanos(), world.clients.settlingNanos());
    int leader = protocol.stableLeader(proposed);
    long electedNanos = -settlingNanos - rng.below(protocol.heartbeatNanos(leader));
    world.reset(electedNanos);
    if (!new SettledStart(world, leader, rng.nextLong()).construct()) {
      new BootedStart(world, leader, electedNanos, this::settleUntil).elect();
    }
    if (!setup.unevenLogs()) {
      world.clients.start();
    }
    if (!settleUntil(0)) {
      world.queue.reset(0);
    }

    world.counter.reset();
    beginMeasuring();
    if (setup.unevenLogs()) {
      makeLogsUneven();
      world.clients.start();
    }
    faults.start();
  }

  /** Runs to a time before the trial proper, and tells whether it got there. */
  private boolean settleUntil(long nanos) {
    events = 0;
    limitNanos = nanos;
    runUntil(() -> false);
    return !capped;
  }

  private void startCold() {
    world.reset(0);
    beginMeasuring();
    faults.start();
    for (Machine machine : world.machines) {
      machine.boot();
    }
    if (setup.unevenLogs()) {
      makeLogsUneven();
    }
    world.clients.start();
  }

  private void beginMeasuring() {
    events = 0;
    limitNanos = setup.durationNanos() > 0 ? setup.durationNanos() : Long.MAX_VALUE;
    observer.beginMeasuring();
    world.clients.beginMeasuring();
  }

  /**
   * Leaders have written a few more entries, which have reached each follower to its own extent.
   */
  private void makeLogsUneven() {
    List<Machine> machines = new ArrayList<>(Arrays.asList(world.machines));
    world.random.start.shuffle(machines);
    int entries = 0;
    for (Machine machine : machines) {
      int extra = observer.claimsOffice(machine.index) ? machines.size() - 1 : entries++;
      if (machine.process.isAlive()) {
        machine.process.node().extendLog(extra);
      }
    }
  }

  private void onFaultsQuiet() {
    world.clients.awaitFreshWrite();
    observer.touch();
    if (setup.durationNanos() == 0) {
      limitNanos = world.nowNanos() + GRACE_NANOS;
    }
  }

  /** Runs to the time limit, or until the condition holds, which only the observer can change. */
  private void runUntil(BooleanSupplier done) {
    observer.touch();
    try {
      while (!capped) {
        if ((takeStock() && done.getAsBoolean()) || world.nowNanos() >= limitNanos) {
          return;
        }
        long mostEvents = world.tracer == null ? setup.maxEvents() - events : 1;
        events += world.queue.runBefore(limitNanos, mostEvents, hasNews);
        capped = events >= setup.maxEvents();
      }
    } catch (DeliveryPool.Exhausted tooManyInFlight) {
      events += tooManyInFlight.eventsBefore;
      capped = true;
    }
    takeStock();
  }

  /** Lets the observer and the trace catch up, and tells whether the observer saw a change. */
  private boolean takeStock() {
    boolean changed = observer.update();
    if (world.tracer != null) {
      world.tracer.flushStates(changed);
    }
    return changed;
  }

  private boolean isOver() {
    return stopsOnRecovery && hasRecovered();
  }

  private boolean hasRecovered() {
    return faults.isQuiet() && observer.allAgree() && isAvailable();
  }

  private boolean isAvailable() {
    if (!faults.isQuiet() || !observer.hasOneLeader()) {
      return false;
    }
    for (Machine machine : world.machines) {
      if (machine.isExiting()) {
        return false;
      }
    }
    return !setup.stopWhenRecovered() || !world.clients.lacksFreshWrite();
  }
}
