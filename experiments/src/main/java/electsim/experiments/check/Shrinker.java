package electsim.experiments.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Simplifies a failing schedule, one step at a time, for as long as it fails in the same way. */
final class Shrinker {
  /** Dropping a fault shifts every later chance, so a shorter list gets several seeds. */
  private static final int SEEDS_FOR_FEWER_FAULTS = 8;

  private final Testbed testbed;
  private long eventsLeft;

  /** Makes one that settles for what it has once it has simulated so many events. */
  Shrinker(Testbed testbed, long maxEvents) {
    this.testbed = testbed;
    this.eventsLeft = maxEvents;
  }

  /** Shrinks each in turn until one is down to a single fault or step, and gives the shortest. */
  Schedule shrink(List<Witness> witnesses) {
    List<Schedule> shrunk = new ArrayList<>();
    for (Witness witness : witnesses) {
      Schedule schedule = shrink(witness);
      if (schedule.size() <= 1) {
        return schedule;
      }
      shrunk.add(schedule);
    }
    return Collections.min(shrunk, Comparator.comparingLong(Schedule::size));
  }

  private Schedule shrink(Witness witness) {
    Set<List<?>> tried = new HashSet<>();
    Witness simplest = witness;
    for (Optional<Witness> next = step(simplest, tried);
        next.isPresent();
        next = step(simplest, tried)) {
      simplest = next.get();
    }
    return simplest.schedule();
  }

  private Optional<Witness> step(Witness witness, Set<List<?>> tried) {
    Schedule failing = witness.schedule();
    List<Schedule> simpler =
        Stream.concat(
                SimplerSteps.of(failing.steps(), witness.outcome().turns()).stream()
                    .map(failing::withSteps),
                SimplerFaults.of(failing.faults()).stream().map(failing::withFaults))
            // Whatever does less comes before whatever only does it more plainly.
            .sorted(Comparator.comparing(schedule -> schedule.size() == failing.size()))
            .toList();
    for (Schedule candidate : simpler) {
      boolean isNew = tried.add(List.of(candidate.faults(), candidate.steps()));
      int seeds = candidate.faults().size() < failing.faults().size() ? SEEDS_FOR_FEWER_FAULTS : 1;
      for (int left = isNew ? seeds : 0; left > 0 && eventsLeft > 0; left--) {
        Witness other = new Witness(witness.failure(), candidate, testbed.run(candidate));
        eventsLeft -= other.outcome().events();
        if (other.isAsTellingAs(witness)) {
          return Optional.of(other);
        }
        candidate = candidate.reseeded();
      }
    }
    return Optional.empty();
  }
}
