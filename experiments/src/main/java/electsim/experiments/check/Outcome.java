package electsim.experiments.check;

import electsim.core.result.Cap;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.core.result.Trial;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the run of a schedule showed.
 *
 * @param turns what the operator did, and when
 */
record Outcome(
    Set<Failure> failures,
    Split split,
    @Nullable Cap cap,
    long events,
    List<Turn> turns,
    List<Outage> outages) {
  /** The counterexample throws it again, where it is described. */
  static final Outcome THROWN =
      new Outcome(Set.of(Failure.EXCEPTION), Split.BRIEF, null, 0, List.of(), List.of());

  /** How long split brain lasted, if there was any. A longer one tells a reader more. */
  enum Split {
    ENDLESS,
    BEYOND_A_HEARTBEAT,
    BRIEF
  }

  static Outcome of(Trial trial, Set<Failure> failures, long heartbeatNanos) {
    Split split =
        trial.violations().splitBrainAtEnd()
            ? Split.ENDLESS
            : trial.leadership().splitBrainNanos() > heartbeatNanos
                ? Split.BEYOND_A_HEARTBEAT
                : Split.BRIEF;
    ProcedureFigures procedure = trial.procedure();
    return new Outcome(
        failures,
        split,
        trial.cap(),
        trial.events(),
        procedure == null ? List.of() : procedure.turns(),
        trial.outages());
  }
}
