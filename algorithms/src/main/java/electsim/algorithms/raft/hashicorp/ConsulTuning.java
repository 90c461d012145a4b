package electsim.algorithms.raft.hashicorp;

import static electsim.algorithms.raft.hashicorp.Consul.BASE_TIMEOUT_NANOS;
import static electsim.algorithms.raft.hashicorp.Consul.MULTIPLIER;

import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import java.util.List;
import java.util.Map;

/** Tunes the one number that Consul exposes. */
final class ConsulTuning implements Tuning {
  @Override
  public long timeoutNanos(Settings settings) {
    return settings.get(MULTIPLIER) * BASE_TIMEOUT_NANOS;
  }

  @Override
  public long shortestNanos() {
    return Math.round(MULTIPLIER.min()) * BASE_TIMEOUT_NANOS;
  }

  @Override
  public long longestNanos() {
    return Math.round(MULTIPLIER.max()) * BASE_TIMEOUT_NANOS;
  }

  @Override
  public List<Dial> dials() {
    return List.of();
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    return Map.of(MULTIPLIER.name(), (int) (timeoutNanos / BASE_TIMEOUT_NANOS));
  }

  @Override
  public List<String> rules() {
    return List.of("Consul takes a whole raft_multiplier from 1 to 10.");
  }

  @Override
  public String file() {
    return "consul.hcl";
  }

  @Override
  public List<String> lines(Settings tuned) {
    return List.of("performance {", "  raft_multiplier = " + tuned.get(MULTIPLIER), "}");
  }
}
