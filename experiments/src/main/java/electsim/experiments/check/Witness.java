package electsim.experiments.check;

import electsim.experiments.check.Outcome.Split;

/** A schedule that shows a failure. Shrinking must not make its split brain any less telling. */
record Witness(Failure failure, Schedule schedule, Outcome outcome) {
  boolean isAsTellingAs(Witness other) {
    return outcome.failures().contains(other.failure) && split().compareTo(other.split()) <= 0;
  }

  Split split() {
    return failure == Failure.SPLIT_BRAIN ? outcome.split() : Split.BRIEF;
  }
}
