package electsim.experiments.check;

import com.fasterxml.jackson.annotation.JsonValue;
import electsim.core.result.Trial;
import electsim.core.result.Violations;
import java.util.EnumSet;
import java.util.Set;

/** What a check looks for, the gravest first. */
public enum Failure {
  SPLIT_BRAIN("splitBrain", "Split brain"),
  TWO_LEADERS_IN_TERM("twoLeadersInTerm", "Two leaders in one term"),
  LOST_WRITES("lostWrites", "Lost writes"),
  /** Five minutes after the last fault, there is no leader that takes writes. */
  NO_RECOVERY("noRecovery", "No recovery"),
  /** The algorithm or the engine threw an exception. */
  EXCEPTION("exception", "Internal fault"),
  /** There is such a leader by then, but some node does not follow it. This fails no check. */
  STRANDED_NODE("strandedNode", "A stranded node");

  private final String key;
  private final String title;

  Failure(String key, String title) {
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

  static Set<Failure> in(Trial trial) {
    Violations violations = trial.violations();
    Set<Failure> failures = EnumSet.noneOf(Failure.class);
    if (violations.splitBrain()) {
      failures.add(SPLIT_BRAIN);
    }
    if (violations.twoLeadersInTerm()) {
      failures.add(TWO_LEADERS_IN_TERM);
    }
    if (violations.lostWrites()) {
      failures.add(LOST_WRITES);
    }
    // A capped trial had no time to recover, and lasting split brain has been named already.
    if (!trial.recovered() && !trial.capped() && !violations.splitBrainAtEnd()) {
      failures.add(trial.available() ? STRANDED_NODE : NO_RECOVERY);
    }
    return failures;
  }
}
