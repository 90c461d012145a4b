package electsim.experiments.check;

import electsim.core.model.AdminRequest;
import electsim.core.model.Fault;
import electsim.core.model.Rng;
import electsim.core.model.Step;
import java.util.List;

/**
 * All that a check adds to a cluster. It is run as trial 1 of its seed.
 *
 * @param steps a procedure that the check has drawn; empty if none, or if the scenario has its own
 */
record Schedule(List<Fault> faults, List<Step> steps, double writesPerSecond, long seed) {
  static final long TRIAL = 1;

  /** Keeps seeds within what every reader of JSON holds exactly. */
  static final long SEED_BOUND = 1_000_000_000_000L;

  Schedule withFaults(List<Fault> others) {
    return new Schedule(others, steps, writesPerSecond, seed);
  }

  Schedule withSteps(List<Step> others) {
    return new Schedule(faults, others, writesPerSecond, seed);
  }

  /** The same faults and steps under other chances. */
  Schedule reseeded() {
    return new Schedule(faults, steps, writesPerSecond, new Rng(seed).below(SEED_BOUND));
  }

  /** How many things are done to the cluster. */
  long size() {
    return faults.size() + steps.stream().filter(s -> !(s.action() instanceof Step.Wait)).count();
  }

  boolean changesMembers() {
    return steps.stream()
        .anyMatch(
            step ->
                step.action() instanceof Step.Request request
                    && request.kind() != AdminRequest.Kind.TRANSFER);
  }
}
