package electsim.experiments.check;

import electsim.core.model.Fault;
import electsim.scenarios.Case;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Simplifies a failing schedule, one step at a time, for as long as it fails in the same way. */
final class Shrinker {
  /** Dropping a fault shifts every later chance, so a shorter list gets several seeds. */
  private static final int SEEDS_FOR_FEWER_FAULTS = 8;

  private final Case subject;
  private long eventsLeft;

  /** Makes one that settles for what it has once it has simulated so many events. */
  Shrinker(Case subject, long maxEvents) {
    this.subject = subject;
    this.eventsLeft = maxEvents;
  }

  /** Shrinks each in turn until one is down to a single fault, and gives the shortest. */
  Schedule shrink(List<Witness> witnesses) {
    List<Schedule> shrunk = new ArrayList<>();
    for (Witness witness : witnesses) {
      Schedule schedule = shrink(witness);
      if (schedule.faults().size() <= 1) {
        return schedule;
      }
      shrunk.add(schedule);
    }
    return Collections.min(shrunk, Comparator.comparingInt(schedule -> schedule.faults().size()));
  }

  private Schedule shrink(Witness witness) {
    Set<List<Fault>> tried = new HashSet<>();
    Schedule simplest = witness.schedule();
    for (Optional<Schedule> next = step(simplest, witness, tried);
        next.isPresent();
        next = step(simplest, witness, tried)) {
      simplest = next.get();
    }
    return simplest;
  }

  private Optional<Schedule> step(Schedule failing, Witness witness, Set<List<Fault>> tried) {
    for (List<Fault> faults : Simplifications.of(failing.faults())) {
      int seeds = faults.size() < failing.faults().size() ? SEEDS_FOR_FEWER_FAULTS : 1;
      Schedule candidate = failing.with(faults);
      for (int left = tried.add(faults) ? seeds : 0; left > 0 && eventsLeft > 0; left--) {
        Schedule.Outcome outcome = candidate.run(subject);
        eventsLeft -= outcome.events();
        if (witness.isMatchedBy(outcome)) {
          return Optional.of(candidate);
        }
        candidate = candidate.reseeded();
      }
    }
    return Optional.empty();
  }
}
