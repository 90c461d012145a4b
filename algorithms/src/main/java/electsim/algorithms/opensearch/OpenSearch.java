package electsim.algorithms.opensearch;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import java.util.List;
import java.util.Optional;

/** OpenSearch's cluster coordination, which it inherited from Elasticsearch 7.10. */
public final class OpenSearch implements Algorithm {
  static final Setting<String> NO_MANAGER_BLOCK =
      Setting.choice(
          "no_cluster_manager_block",
          List.of("metadata_write", "write", "all"),
          "What a node without a leader refuses");
  static final Setting<Boolean> HEALTH_ENABLED =
      Setting.flag("monitor.fs.health.enabled", true, "Test the disk, and fail if that hangs");
  static final Setting<Long> HEALTH_INTERVAL =
      Keys.time("monitor.fs.health.refresh_interval", 60_000, "Time between those tests");
  static final Setting<Long> HEALTH_THRESHOLD =
      Keys.time("monitor.fs.health.healthy_timeout_threshold", 60_000, "Longest healthy test");

  @Override
  public String type() {
    return "opensearch";
  }

  @Override
  public String summary() {
    return "OpenSearch's cluster coordination: terms, pre-votes and a self-adjusting set of voters";
  }

  @Override
  public List<Setting<?>> settings() {
    return Keys.followedBy(NO_MANAGER_BLOCK, HEALTH_ENABLED, HEALTH_INTERVAL, HEALTH_THRESHOLD)
        .toList();
  }

  @Override
  public int maxNodes() {
    return CoordinationProtocol.MAX_NODES;
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new CoordinationTuning("opensearch.yml"));
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new CoordinationProtocol(cluster, Product.OPENSEARCH);
  }
}
