package electsim.algorithms.opensearch;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Elasticsearch's cluster coordination, which replaced Zen in version 7. */
public final class Elasticsearch implements Algorithm {
  static final Setting<String> VERSION =
      Setting.version(
              "8",
              List.of("7.x", "8.x"),
              "Elasticsearch's version, such as 7.17. For earlier ones, use the type zen")
          .clusterWide();
  static final Setting<String> NO_MASTER_BLOCK =
      Setting.choice(
          "no_master_block",
          List.of("write", "metadata_write", "all"),
          "What a node without a leader refuses");
  static final Setting<Boolean> VOTING_ONLY =
      Setting.flag(
          "node.voting_only", false, "This node counts in quorums, but never serves as leader");

  /** The common settings whose defaults or limits are not OpenSearch's. */
  private static final List<Setting<?>> DIFFERENT =
      List.of(
          Keys.PROBE_CONNECT_TIMEOUT.withDefault(Time.seconds(30)),
          Keys.PROBE_HANDSHAKE_TIMEOUT.withDefault(Time.seconds(30)),
          Keys.MAX_TIMEOUT.range(Keys.MAX_TIMEOUT.min(), 10 * Time.MINUTE),
          Keys.DURATION.range(Time.MILLISECOND, 10 * Time.MINUTE),
          Keys.LEADER_CHECK.timeout().range(Time.MILLISECOND, Time.LIMIT),
          Keys.FOLLOWER_CHECK.timeout().range(Time.MILLISECOND, Time.LIMIT));

  @Override
  public String type() {
    return "elasticsearch";
  }

  @Override
  public String summary() {
    return "Elasticsearch 7 and 8: OpenSearch's protocol, with its own defaults and voting-only nodes";
  }

  @Override
  public List<Setting<?>> settings() {
    Map<String, Setting<?>> byName = new LinkedHashMap<>();
    Stream.of(Stream.of(VERSION), Keys.followedBy(NO_MASTER_BLOCK, VOTING_ONLY), DIFFERENT.stream())
        .flatMap(settings -> settings)
        .forEach(setting -> byName.put(setting.name(), setting));
    return List.copyOf(byName.values());
  }

  @Override
  public int maxNodes() {
    return CoordinationProtocol.MAX_NODES;
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new CoordinationTuning("elasticsearch.yml"));
  }

  @Override
  public Protocol configure(Cluster cluster) {
    boolean seven = cluster.settings().release(VERSION).isBefore(8, 0);
    return new CoordinationProtocol(
        cluster, seven ? Product.ELASTICSEARCH_7 : Product.ELASTICSEARCH_8);
  }
}
