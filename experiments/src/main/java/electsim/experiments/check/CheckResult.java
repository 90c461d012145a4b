package electsim.experiments.check;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.results.Identity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a check found for one algorithm, variant and sweep point.
 *
 * @param schedules how many were run; the search stops soon after it finds split brain
 * @param capped those that reached the cap on events, and so say nothing about recovery
 * @param findings the gravest first
 */
public record CheckResult(
    @Override String label,
    String type,
    @Override @Nullable String variant,
    @Override Map<String, JsonNode> point,
    long schedules,
    long capped,
    List<Finding> findings)
    implements Identity {
  public boolean failed() {
    return findings.stream().anyMatch(finding -> finding.failure().isFatal());
  }
}
