package electsim.scenarios;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Settings;
import electsim.core.model.Setup;
import electsim.scenarios.results.Identity;
import electsim.scenarios.results.Percentile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One algorithm at one variant and sweep point: all that it takes to run its trials.
 *
 * @param point the swept paths in the order written, with their values here; empty with no sweep
 * @param percentiles those to give, with their intervals, beside the usual ones
 */
public record Case(
    @Override String label,
    @Override @Nullable String variant,
    @Override Map<String, JsonNode> point,
    Setup setup,
    Algorithm algorithm,
    Cluster cluster,
    Protocol protocol,
    long trials,
    long seed,
    @Nullable Long deadlineNanos,
    List<Percentile> percentiles)
    implements Identity {

  public String type() {
    return algorithm.type();
  }

  public Case withTrials(long count) {
    return new Case(
        label,
        variant,
        point,
        setup,
        algorithm,
        cluster,
        protocol,
        count,
        seed,
        deadlineNanos,
        percentiles);
  }

  /** The settings that the nodes share. */
  public Settings settings() {
    return cluster.settings();
  }
}
