package electsim.core.result;

import java.util.Arrays;
import java.util.List;

/**
 * What went wrong in one trial.
 *
 * @param all each that occurred, the gravest first
 */
public record Violations(List<Violation> all) {
  public static final Violations NONE = new Violations(List.of());

  public Violations with(Violation another) {
    return new Violations(
        Arrays.stream(Violation.values()).filter(each -> each == another || has(each)).toList());
  }

  public boolean any() {
    return !all.isEmpty();
  }

  public boolean has(Violation violation) {
    return any() && all.contains(violation);
  }

  public boolean splitBrain() {
    return has(Violation.SPLIT_BRAIN);
  }

  public boolean splitBrainAtEnd() {
    return has(Violation.SPLIT_BRAIN_AT_END);
  }

  public boolean twoLeadersInTerm() {
    return has(Violation.TWO_LEADERS_IN_TERM);
  }

  public boolean lostWrites() {
    return has(Violation.LOST_WRITES);
  }
}
