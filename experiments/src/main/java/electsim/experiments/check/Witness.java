package electsim.experiments.check;

import electsim.experiments.check.Schedule.Outcome;
import electsim.experiments.check.Schedule.Split;
import java.util.Comparator;

/** A schedule that shows a failure. Shrinking must not make its split brain any less telling. */
record Witness(Failure failure, Split split, Schedule schedule) {
  static final Comparator<Witness> BEST_FIRST =
      Comparator.comparing(Witness::split)
          .thenComparingInt(witness -> witness.schedule.faults().size());

  static Witness of(Failure failure, Schedule schedule, Outcome outcome) {
    Split split = failure == Failure.SPLIT_BRAIN ? outcome.split() : Split.BRIEF;
    return new Witness(failure, split, schedule);
  }

  boolean isMatchedBy(Outcome outcome) {
    return outcome.failures().contains(failure) && outcome.split().compareTo(split) <= 0;
  }
}
