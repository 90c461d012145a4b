package electsim.experiments.check;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.result.Cap;
import electsim.scenarios.results.Identity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a check found for one algorithm, variant and sweep point.
 *
 * @param schedules how many were run; the search stops soon after it finds split brain
 * @param changingMembers those in which the check asked for changes of members
 * @param capped those that stopped at a cap, and so were not checked to their end
 * @param caps which caps those were
 * @param findings the gravest first
 */
public record CheckResult(
    @Override String label,
    String type,
    @Override @Nullable String variant,
    @Override Map<String, JsonNode> point,
    long schedules,
    long changingMembers,
    long capped,
    List<Cap> caps,
    List<Finding> findings)
    implements Identity {
  /** Whether it found a failure. Capped schedules are none, and yet no pass either. */
  public boolean failed() {
    return findings.stream().anyMatch(finding -> finding.failure().isFatal());
  }
}
