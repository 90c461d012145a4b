package electsim.core.engine.fault;

import electsim.core.engine.host.World;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Rng;
import electsim.core.trace.TraceEvent;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Begins and ends a trial's faults on time. */
public final class FaultSchedule {
  /** A fault that has begun, as far as it has not been healed. */
  private static final class InForce {
    Aim aim;
    Occurrence occurrence;
    int number;

    InForce(Aim aim, Occurrence occurrence) {
      this.aim = aim;
      this.occurrence = occurrence;
    }
  }

  private final World world;
  private final Aim[] aims;
  private final Runnable onQuiet;
  private final boolean hasHeals;

  /** In the order in which they began. It is kept only if a heal may ask. */
  private final Set<InForce> inForce = new LinkedHashSet<>();

  private int pending;
  private int occurrences;
  private long skipped;

  /** Makes a schedule that calls {@code onQuiet} once no fault is left to begin or end. */
  public FaultSchedule(World world, Runnable onQuiet) {
    this.world = world;
    List<Fault> faults = world.setup.faults();
    this.aims = faults.stream().map(fault -> new Aim(world, fault)).toArray(Aim[]::new);
    this.onQuiet = onQuiet;
    this.hasHeals = faults.stream().anyMatch(fault -> fault.effect() instanceof Effect.Heal);
  }

  public void reset() {
    pending = 1;
    occurrences = 0;
    skipped = 0;
    inForce.clear();
  }

  /** Sets the faults going. Those of time zero begin within this call, in their listed order. */
  public void start() {
    for (Aim aim : aims) {
      Fault fault = aim.fault;
      // With a stream of its own, a fault's times do not depend on how the faults interleave.
      Rng times = new Rng(world.random.faultTimes.nextLong());
      long atNanos = fault.at().sample(times);
      if (atNanos > 0) {
        beginAfter(aim, atNanos, times);
      } else if (fault.untilNanos() > 0) {
        begin(aim, times);
        world.observer.update();
      }
    }
    finishOne();
  }

  public boolean isQuiet() {
    return pending == 0;
  }

  public long skipped() {
    return skipped;
  }

  private void beginAfter(Aim aim, long delayNanos, Rng times) {
    long atNanos = world.agenda.nowNanos() + delayNanos;
    long durationNanos = world.setup.durationNanos();
    if (atNanos < aim.fault.untilNanos() && (durationNanos == 0 || atNanos < durationNanos)) {
      after(delayNanos, () -> begin(aim, times));
    }
  }

  private void begin(Aim aim, Rng times) {
    Fault fault = aim.fault;
    boolean hit = fault.effect() instanceof Effect.Heal heal ? heal(heal) : strike(aim, times);
    if (!hit) {
      skipped++;
      world.trace(new TraceEvent.FaultSkipped(world.nowNanos(), fault.effect().type()));
    }
    if (fault.every() != null) {
      beginAfter(aim, fault.every().sample(times), times);
    }
  }

  private boolean strike(Aim aim, Rng times) {
    Distribution length = aim.fault.length();
    long lengthNanos = length == null ? 0 : length.sample(times);
    Occurrence occurrence = aim.take();
    if (occurrence == null) {
      return false;
    }
    InForce struck = new InForce(aim, occurrence);
    announce(struck);
    if (hasHeals) {
      inForce.add(struck);
    }
    world.observer.disturbed(occurrence.cause());
    occurrence.begin().run();
    if (length != null) {
      after(lengthNanos, () -> end(struck));
    }
    return true;
  }

  private void announce(InForce fault) {
    fault.number = ++occurrences;
    if (world.isTraced()) {
      Occurrence occurrence = fault.occurrence;
      List<Integer> ids = occurrence.nodes().stream().mapToObj(n -> world.machines[n].id).toList();
      world.trace(
          new TraceEvent.FaultBegan(
              world.nowNanos(),
              fault.number,
              fault.aim.fault.effect().type(),
              ids,
              occurrence.description()));
    }
  }

  private void announceEnd(InForce fault) {
    world.trace(
        new TraceEvent.FaultEnded(world.nowNanos(), fault.number, fault.occurrence.description()));
  }

  private void end(InForce fault) {
    if (!hasHeals || inForce.remove(fault)) {
      announceEnd(fault);
      fault.occurrence.end().run();
    }
  }

  /** Tells whether there was anything to end. */
  private boolean heal(Effect.Heal heal) {
    boolean ofLinks = heal.targets().isEmpty();
    BitSet nodes = new TargetPicker(world, heal.targets(), true).pick(heal.targets());
    List<InForce> found =
        inForce.stream()
            .filter(fault -> (fault.occurrence.release() == null) == ofLinks)
            .filter(fault -> ofLinks || fault.occurrence.nodes().intersects(nodes))
            .toList();
    found.forEach(ofLinks ? this::end : fault -> release(fault, nodes));
    // A pause that was to last for ever counted as a stop, and no restart takes that back.
    nodes.stream()
        .filter(node -> world.machines[node].isRunning())
        .forEach(world.observer::resumed);
    return !found.isEmpty();
  }

  /** On the nodes that it does not free, a fault goes on as a new occurrence. */
  private void release(InForce fault, BitSet nodes) {
    Occurrence whole = fault.occurrence;
    BitSet kept = (BitSet) whole.nodes().clone();
    kept.andNot(nodes);
    if (kept.isEmpty()) {
      end(fault);
      return;
    }
    BitSet freed = (BitSet) whole.nodes().clone();
    freed.and(nodes);
    announceEnd(fault);
    fault.occurrence = fault.aim.part(whole, kept);
    announce(fault);
    fault.aim.part(whole, freed).end().run();
  }

  private void after(long delayNanos, Runnable action) {
    pending++;
    Runnable step =
        () -> {
          action.run();
          finishOne();
        };
    world.queue.setAfter(world.agenda.appointment(step), delayNanos);
  }

  private void finishOne() {
    if (--pending == 0) {
      onQuiet.run();
    }
  }
}
