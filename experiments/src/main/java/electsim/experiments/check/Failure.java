package electsim.experiments.check;

import com.fasterxml.jackson.annotation.JsonValue;
import electsim.core.result.Trial;
import electsim.core.result.Violation;
import electsim.core.result.Violations;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a check looks for, the gravest first. */
public enum Failure {
  SPLIT_BRAIN(Violation.SPLIT_BRAIN),
  TWO_LEADERS_IN_TERM(Violation.TWO_LEADERS_IN_TERM),
  LOST_WRITES(Violation.LOST_WRITES),
  DIVERGED_LOGS(Violation.DIVERGED_LOGS),
  /** Long after the last fault or step, there is no leader that takes writes. */
  NO_RECOVERY("noRecovery", "No recovery"),
  /** The operator gave up on a step of the scenario's procedure, although the faults had ended. */
  STUCK_PROCEDURE("stuckProcedure", "A stuck procedure"),
  /** The algorithm or the engine threw an exception. */
  EXCEPTION("exception", "Internal fault"),
  /** There is such a leader by then, but some node does not follow it. This fails no check. */
  STRANDED_NODE("strandedNode", "A stranded node");

  private final String key;
  private final String title;
  private final @Nullable Violation violation;

  Failure(Violation violation) {
    this.key = violation.key();
    this.title =
        Character.toUpperCase(violation.words().charAt(0)) + violation.words().substring(1);
    this.violation = violation;
  }

  Failure(String key, String title) {
    this.violation = null;
    this.key = key;
    this.title = title;
  }

  /** Its name in JSON and in file names. */
  @JsonValue
  public String key() {
    return key;
  }

  public String title() {
    return title;
  }

  /** Whether it makes a check fail, or is only worth knowing. */
  public boolean isFatal() {
    return this != STRANDED_NODE;
  }

  boolean is(Violation broken) {
    return violation == broken;
  }

  static Set<Failure> in(Trial trial) {
    Violations violations = trial.violations();
    Set<Failure> failures = EnumSet.noneOf(Failure.class);
    for (Failure failure : values()) {
      if (violations.all().stream().anyMatch(failure::is)) {
        failures.add(failure);
      }
    }
    if (trial.procedure() != null && trial.procedure().stuck() != null) {
      failures.add(STUCK_PROCEDURE);
    }
    // A capped trial had no time to recover, and lasting split brain has been named already.
    if (!trial.recovered() && !trial.capped() && !violations.splitBrainAtEnd()) {
      failures.add(trial.available() ? STRANDED_NODE : NO_RECOVERY);
    }
    return failures;
  }
}
