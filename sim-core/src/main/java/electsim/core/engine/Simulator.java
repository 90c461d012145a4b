package electsim.core.engine;

import electsim.core.api.Membership;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.engine.clock.DeliveryPool;
import electsim.core.engine.clock.EventQueue;
import electsim.core.engine.fault.FaultSchedule;
import electsim.core.engine.host.BootedStart;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.SettledStart;
import electsim.core.engine.host.World;
import electsim.core.engine.procedure.Operator;
import electsim.core.engine.skip.Ledger;
import electsim.core.engine.skip.Skipper;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.observer.Observer;
import electsim.core.result.Cap;
import electsim.core.result.Leadership;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures;
import electsim.core.result.Skim;
import electsim.core.result.Traffic;
import electsim.core.result.Trial;
import electsim.core.result.Violations;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs trials of one protocol in one setup. A trial depends only on the seed and its own number.
 * Reuse a simulator for speed, but keep it to one thread.
 */
public final class Simulator {
  private static final long LEAST_GRACE_NANOS = 5 * Time.MINUTE;
  private static final int DETECTIONS_OF_GRACE = 3;
  private static final long CHECKPOINT_EVENTS = 1 << 16;

  private final Setup setup;
  private final Runnable checkpoint;
  private final World world;
  private final Observer observer;
  private final EventQueue queue;
  private final BooleanSupplier isOver = this::isOver;
  private final SettledStart settledStart;
  private final FaultSchedule faults;
  private final List<Member> voters;
  private final boolean stopsOnRecovery;
  private final long graceNanos;

  /** Null without a procedure, and before time zero. */
  private @Nullable Operator operator;

  /** Null unless quiet time is being skipped. */
  private @Nullable Ledger ledger;

  private long limitNanos;
  private @Nullable Cap cap;

  public Simulator(Setup setup, Protocol protocol) {
    this(setup, protocol, () -> {});
  }

  /**
   * Makes a simulator whose trials can be abandoned.
   *
   * @param checkpoint is run every few milliseconds of a long trial, and ends it by throwing
   */
  public Simulator(Setup setup, Protocol protocol, Runnable checkpoint) {
    if (setup.durationNanos() == 0 && setup.recursForEver()) {
      throw new IllegalArgumentException("what recurs for ever needs a duration");
    }
    this.setup = setup;
    this.checkpoint = checkpoint;
    this.world = new World(setup, protocol);
    this.observer = world.observer;
    this.queue = world.queue;
    this.settledStart = new SettledStart(world);
    this.faults = new FaultSchedule(world, this::onQuiet);
    this.voters = setup.members().stream().filter(Member::voter).toList();
    this.stopsOnRecovery =
        setup.durationNanos() == 0
            && (setup.stopWhenRecovered()
                || !setup.procedure().isEmpty()
                || setup.faults().stream().allMatch(Fault::isPermanentStop));
    this.graceNanos = graceNanos(protocol);
  }

  /**
   * How long an outage gets to end, after the last fault or step or the end of the duration: five
   * minutes, or more for a protocol that is slow to notice one.
   */
  public static long graceNanos(Protocol protocol) {
    long detectionNanos = Math.min(protocol.detectionNanos(), Time.LIMIT);
    return Math.max(LEAST_GRACE_NANOS, DETECTIONS_OF_GRACE * detectionNanos);
  }

  /** Boots a node in a world of its own, for a caller who wants to see what kind of node it is. */
  public static Node bootOneNode(Setup setup, Protocol protocol) {
    World world = new World(setup, protocol);
    world.reset(0);
    Machine machine = world.machine(Membership.of(setup.members()).voters()[0]);
    machine.boot();
    return machine.process.node();
  }

  private void start(long seed, long trial, boolean skims) {
    world.random.reseed(seed, trial);
    world.replaceClients();
    faults.reset();
    operator = null;
    ledger = null;
    cap = null;
    if (setup.start() == Setup.Start.STABLE) {
      startStable();
    } else {
      startCold();
    }
    if (!setup.procedure().isEmpty()) {
      operator = new Operator(world, skims, this::onQuiet);
      operator.start();
      limitNanos = endOfDuration(); // The faults alone may have been quiet already.
    }
  }

  public Trial run(long seed, long trial) {
    start(seed, trial, false);
    runUntil(isOver);

    long simulatedNanos = world.nowNanos();
    ProcedureFigures procedure = operator == null ? null : operator.endMeasuring();
    world.clients.endMeasuring();
    Traffic traffic = world.counter.snapshot();
    Leadership leadership = observer.endMeasuring();
    if (setup.durationNanos() > 0) {
      limitNanos += graceNanos;
      runUntil(observer::isOutageResolved);
    }
    boolean recovered = hasRecovered();
    boolean available = recovered || isAvailable();
    List<Outage> outages = observer.outages();
    Violations violations = observer.violations();
    if (!world.clients.isResolved()) {
      awaitClients();
    }
    return new Trial(
        trial,
        simulatedNanos,
        queue.events(),
        cap,
        recovered,
        available,
        faults.skipped(),
        outages,
        traffic,
        leadership,
        violations,
        world.clients.requestFigures(),
        world.clients.sessionFigures(),
        procedure);
  }

  /**
   * Runs a trial of the setup's duration, in which each fault and step is simulated until the
   * cluster has settled, and the rest of the time until the next is skipped.
   *
   * @param sampleNanos for how long each settled state is watched before the jump, which is
   *     credited with the same in proportion. Let it be long where loss or jitter cause outages.
   */
  public Skim skim(long seed, long trial, long sampleNanos) {
    if (setup.durationNanos() == 0) {
      throw new IllegalArgumentException("only a duration can be skimmed");
    }
    start(seed, trial, true);
    Skipper skipper = new Skipper(world, sampleNanos, graceNanos);
    Ledger kept = skipper.ledger();
    ledger = kept;
    while (cap == null && world.agenda.nowNanos() < setup.durationNanos()) {
      limitNanos = skipper.look();
      runUntil(() -> false);
    }
    return new Skim(
        world.nowNanos(),
        queue.events(),
        cap,
        kept.jumps(),
        kept.downtimes(),
        kept.needlessElections(),
        observer.violations(),
        operator == null ? null : operator.endMeasuring());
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
    if (!settledStart.construct(leader, rng.nextLong())) {
      new BootedStart(world, leader, electedNanos, this::settleUntil).elect();
    }
    if (!setup.unevenLogs()) {
      world.clients.start();
    }
    if (!settleUntil(0)) {
      queue.reset(0);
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
    queue.countAnew();
    limitNanos = nanos;
    runUntil(() -> false);
    return cap == null;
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
    queue.countAnew();
    limitNanos = endOfDuration();
    observer.beginMeasuring();
    world.clients.beginMeasuring();
  }

  private long endOfDuration() {
    return setup.durationNanos() > 0 ? setup.durationNanos() : Long.MAX_VALUE;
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

  /** The faults are over, or the procedure is. */
  private void onQuiet() {
    if (!isQuiet()) {
      return;
    }
    world.clients.awaitFreshWrite();
    observer.touch();
    if (setup.durationNanos() == 0) {
      limitNanos = world.nowNanos() + graceNanos;
    }
  }

  /** Runs to the time limit, or until the condition holds, which only the observer can change. */
  private void runUntil(BooleanSupplier done) {
    observer.touch();
    try {
      while (cap == null) {
        if ((takeStock() && done.getAsBoolean()) || world.nowNanos() >= limitNanos) {
          return;
        }
        long pauseEvents =
            Math.min(setup.maxEvents(), (queue.events() | (CHECKPOINT_EVENTS - 1)) + 1);
        boolean justOne = world.tracer != null || observer.hasNews();
        queue.runBefore(limitNanos, justOne ? 0 : pauseEvents);
        if (queue.events() >= pauseEvents) {
          checkpoint.run();
          cap = queue.events() >= setup.maxEvents() ? Cap.EVENTS : null;
        }
      }
    } catch (DeliveryPool.Exhausted exhausted) {
      cap = Cap.PACKETS;
    }
    takeStock();
  }

  /** Lets the observer and the trace catch up, and tells whether the observer saw a change. */
  private boolean takeStock() {
    boolean changed = observer.update();
    if (changed && operator != null) {
      operator.onNews();
    }
    if (changed && ledger != null) {
      ledger.onNews();
    }
    if (world.tracer != null) {
      world.tracer.flushStates(changed);
    }
    return changed;
  }

  private boolean isQuiet() {
    return faults.isQuiet() && (operator == null || operator.isOver());
  }

  private boolean isOver() {
    return stopsOnRecovery && hasRecovered();
  }

  private boolean hasRecovered() {
    return isQuiet() && observer.allAgree() && isAvailable();
  }

  private boolean isAvailable() {
    if (!isQuiet() || !observer.hasOneLeader() || world.isLeaderLeaving()) {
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
