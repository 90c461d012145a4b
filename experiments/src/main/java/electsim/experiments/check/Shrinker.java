package electsim.experiments.check;

import electsim.core.model.Fault;
import electsim.scenarios.Case;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Simplifies a failing schedule, one step at a time, for as long as it fails in the same way. */
final class Shrinker {
  /** Dropping a fault shifts every later chance, so a shorter list gets several seeds. */
  private static final int SEEDS_FOR_FEWER_FAULTS = 8;

  /** Bounds the work in a way that, unlike a clock, gives every machine the same result. */
  private static final long MAX_EVENTS = 200_000_000;

  private final Case subject;
  private final Predicate<Schedule.Outcome> fails;
  private final Set<List<Fault>> tried = new HashSet<>();
  private long events;

  private Shrinker(Case subject, Predicate<Schedule.Outcome> fails) {
    this.subject = subject;
    this.fails = fails;
  }

  static Schedule shrink(Case subject, Predicate<Schedule.Outcome> fails, Schedule failing) {
    Shrinker shrinker = new Shrinker(subject, fails);
    Schedule simplest = failing;
    for (Optional<Schedule> next = shrinker.step(simplest);
        next.isPresent();
        next = shrinker.step(simplest)) {
      simplest = next.get();
    }
    return simplest;
  }

  private Optional<Schedule> step(Schedule failing) {
    for (List<Fault> faults : Simplifications.of(failing.faults())) {
      int seeds = faults.size() < failing.faults().size() ? SEEDS_FOR_FEWER_FAULTS : 1;
      Schedule candidate = failing.with(faults);
      for (int left = tried.add(faults) ? seeds : 0; left > 0 && events < MAX_EVENTS; left--) {
        Schedule.Outcome outcome = candidate.run(subject);
        events += outcome.events();
        if (fails.test(outcome)) {
          return Optional.of(candidate);
        }
        candidate = candidate.reseeded();
      }
    }
    return Optional.empty();
  }
}
