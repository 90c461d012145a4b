package electsim.algorithms.opensearch;

import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.StableStart;
import electsim.core.model.AdminRequest;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The protocol fitted to a cluster. Observers are data nodes, and all others are eligible. */
final class CoordinationProtocol implements Protocol {
  /** Every candidate tells every other of all its peers, so the work grows with the cube. */
  static final int MAX_NODES = 400;

  private final Cluster cluster;
  private final Config common;
  private final List<Config> configs;
  private final long roundTripNanos;

  CoordinationProtocol(Cluster cluster, Product product) {
    this.cluster = cluster;
    this.common = Config.of(cluster.settings(), product);
    this.configs = cluster.perNode(settings -> Config.of(settings, product));
    this.roundTripNanos = cluster.longestRoundTripNanos();
    String votingOnly = Elasticsearch.VOTING_ONLY.name();
    InvalidSetting.require(
        IntStream.of(cluster.voters()).anyMatch(this::canLead),
        votingOnly,
        "is set on every voter, so none could lead; set it on single nodes");
    for (int id : cluster.membership().observers()) {
      InvalidSetting.require(
          !config(id).votingOnly(), votingOnly, "is set on node " + id + ", which is no voter");
    }
  }

  Cluster cluster() {
    return cluster;
  }

  Config config(int id) {
    return configs.get(cluster.indexOf(id));
  }

  boolean isEligible(int id) {
    return !cluster.membership().isObserver(id);
  }

  boolean canLead(int id) {
    return isEligible(id) && !config(id).votingOnly();
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(cluster.majority());
  }

  @Override
  public long heartbeatNanos() {
    return common.leaderCheck().intervalNanos() + roundTripNanos;
  }

  /** It is the followers' checks that notice a lost leader, so the slowest sets the period. */
  @Override
  public long heartbeatNanos(int leader) {
    return IntStream.of(cluster.membership().members())
        .filter(id -> id != leader)
        .mapToLong(id -> config(id).leaderCheck().intervalNanos() + roundTripNanos)
        .max()
        .orElse(heartbeatNanos());
  }

  @Override
  public long detectionNanos() {
    Config.Checking check = common.leaderCheck();
    return Math.min(Time.LIMIT, check.silenceNanos() + check.intervalNanos());
  }

  @Override
  public long settlingNanos() {
    return heartbeatNanos();
  }

  @Override
  public Node boot(Context context) {
    Coordinator node = new Coordinator(context, this, context.random().nextLong());
    node.boot();
    return node;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    return SettledCluster.node(context, this, start);
  }

  @Override
  public int stableLeader(int proposed) {
    return canLead(proposed)
        ? proposed
        : IntStream.of(cluster.voters()).filter(this::canLead).findFirst().orElseThrow();
  }

  @Override
  public Set<AdminRequest.Kind> adminRequests() {
    return Set.of(AdminRequest.Kind.ADD_VOTER, AdminRequest.Kind.REMOVE);
  }

  @Override
  public boolean joinsByStarting() {
    return true;
  }

  @Override
  public boolean survivesAWipe() {
    return true;
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    warnOfTimeout(warnings, Keys.LEADER_CHECK.timeout(), "healthy leaders will be given up");
    warnOfTimeout(warnings, Keys.FOLLOWER_CHECK.timeout(), "healthy members will be removed");
    warnOfTimeout(warnings, Keys.PROBE_HANDSHAKE_TIMEOUT, "distant peers will not be found");
    warnOfTimeout(warnings, Keys.PUBLISH_TIMEOUT, "a leader may commit nothing");
    if (cluster.voters().length == 2) {
      warnings.add(
          "Two eligible nodes cannot bear the loss of their leader, which must be part of any quorum.");
    }
    return warnings;
  }

  private void warnOfTimeout(List<String> warnings, Setting<Long> timeout, String result) {
    if (cluster.settings().get(timeout) <= roundTripNanos) {
      warnings.add(
          "%s is not above the longest round trip (%s), so %s."
              .formatted(timeout.name(), Time.format(roundTripNanos), result));
    }
  }
}
