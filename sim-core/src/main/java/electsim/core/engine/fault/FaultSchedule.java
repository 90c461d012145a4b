package electsim.core.engine.fault;

import electsim.core.engine.host.World;
import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Rng;
import electsim.core.result.Cause;
import electsim.core.trace.TraceEvent;
import java.util.List;

/** Begins and ends a trial's faults on time. */
public final class FaultSchedule {
  private final World world;
  private final List<Fault> faults;
  private final Runnable onQuiet;
  private int pending;
  private int occurrences;
  private long skipped;

  /** Makes a schedule that calls {@code onQuiet} once no fault is left to begin or end. */
  public FaultSchedule(World world, Runnable onQuiet) {
    this.world = world;
    this.faults = world.setup.faults();
    this.onQuiet = onQuiet;
  }

  public void reset() {
    pending = 1;
    occurrences = 0;
    skipped = 0;
  }

  /** Sets the faults going. Those of time zero begin within this call, in their listed order. */
  public void start() {
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      // With a stream of its own, a fault's times do not depend on how the faults interleave.
      Rng times = new Rng(world.random.faultTimes.nextLong());
      long atNanos = fault.at().sample(times);
      if (atNanos > 0) {
        beginAfter(fault, atNanos, times);
      } else if (fault.untilNanos() > 0) {
        begin(fault, times);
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

  private void beginAfter(Fault fault, long delayNanos, Rng times) {
    long atNanos = world.agenda.nowNanos() + delayNanos;
    long durationNanos = world.setup.durationNanos();
    if (atNanos < fault.untilNanos() && (durationNanos == 0 || atNanos < durationNanos)) {
      after(delayNanos, () -> begin(fault, times));
    }
  }

  private void begin(Fault fault, Rng times) {
    Distribution length = fault.length();
    long lengthNanos = length == null ? 0 : length.sample(times);
    Occurrence occurrence = Occurrence.aim(world, fault.effect(), length == null);
    if (occurrence == null) {
      skipped++;
      world.trace(new TraceEvent.FaultSkipped(world.nowNanos(), fault.effect().type()));
    } else {
      int number = ++occurrences;
      if (world.isTraced()) {
        List<Integer> ids =
            occurrence.nodes().stream().mapToObj(n -> world.machines[n].id).toList();
        world.trace(
            new TraceEvent.FaultBegan(
                world.nowNanos(), number, fault.effect().type(), ids, occurrence.description()));
      }
      world.observer.disturbed(new Cause.ByFault(fault.effect(), occurrence.description()));
      occurrence.begin().run();
      if (length != null) {
        after(lengthNanos, () -> end(number, occurrence));
      }
    }
    if (fault.every() != null) {
      beginAfter(fault, fault.every().sample(times), times);
    }
  }

  private void end(int number, Occurrence occurrence) {
    world.trace(new TraceEvent.FaultEnded(world.nowNanos(), number, occurrence.description()));
    occurrence.end().run();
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
