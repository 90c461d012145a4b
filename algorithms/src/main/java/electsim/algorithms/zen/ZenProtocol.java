package electsim.algorithms.zen;

import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.StableStart;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Zen fitted to a cluster. Observers are data-only nodes, and all others master-eligible. */
final class ZenProtocol implements Protocol {
  private static final int SLOW_ABOVE_NODES = 300;

  private final Cluster cluster;
  private final Config common;
  private final List<Config> configs;
  private final long roundTripNanos;

  ZenProtocol(Cluster cluster) {
    int minimum = Math.max(1, cluster.quorumSize(Zen.MINIMUM_MASTER_NODES));
    this.cluster = cluster;
    this.common = Config.of(cluster.settings(), minimum);
    this.configs = cluster.perNode(settings -> Config.of(settings, minimum));
    this.roundTripNanos = cluster.longestRoundTripNanos();
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(common.minimumMasterNodes());
  }

  @Override
  public long heartbeatNanos() {
    return common.detection().intervalNanos() + roundTripNanos;
  }

  /** It is the followers that ping, each at its own interval, so the slowest sets the period. */
  @Override
  public long heartbeatNanos(int leader) {
    return Arrays.stream(cluster.membership().members())
        .filter(id -> id != leader)
        .mapToLong(
            id -> configs.get(cluster.indexOf(id)).detection().intervalNanos() + roundTripNanos)
        .max()
        .orElse(heartbeatNanos());
  }

  @Override
  public long detectionNanos() {
    Config.Detection detection = common.detection();
    double silenceNanos = (double) detection.attempts() * detection.timeoutNanos();
    return (long) Math.min(Time.LIMIT, silenceNanos + detection.intervalNanos());
  }

  @Override
  public long settlingNanos() {
    return heartbeatNanos();
  }

  @Override
  public Node boot(Context context) {
    ZenNode node = newNode(context, context.random().nextLong());
    node.boot();
    return node;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    List<Peer> members = new ArrayList<>();
    for (int address : cluster.membership().members()) {
      long id = Rng.derive(start.sharedSeed(), address);
      members.add(peer(address, id, id));
    }
    ZenNode node = newNode(context, Rng.derive(start.sharedSeed(), context.id()));
    SettledCluster.settle(node, start, Members.of(members));
    return node;
  }

  private ZenNode newNode(Context context, long startId) {
    Config config = config(context);
    DataDirectory directory = new DataDirectory(context);
    long id = config.since5() ? directory.keepId(startId) : startId;
    return new ZenNode(context, cluster, config, directory, peer(context.id(), id, startId));
  }

  private Peer peer(int address, long id, long startId) {
    return new Peer(address, !cluster.membership().isObserver(address), id, startId);
  }

  private Config config(Context context) {
    return configs.get(cluster.indexOf(context.id()));
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (common.majorVersion() == 1) {
      warnings.add("Elasticsearch 1.x is simulated with the rules of 2.4.");
    }
    if (common.minimumMasterNodes() < cluster.majority()) {
      warnings.add(
          "minimum_master_nodes is below a majority ("
              + cluster.majority()
              + "), so a partition can leave two masters, even after it heals.");
    }
    if (common.detection().timeoutNanos() <= roundTripNanos) {
      warnings.add(
          "fd.ping_timeout is not above the longest round trip ("
              + Time.format(roundTripNanos)
              + "), so healthy nodes will be declared failed.");
    }
    if (cluster.size() > SLOW_ABOVE_NODES) {
      warnings.add(
          "A ping round's work grows with the cube of the nodes: above "
              + SLOW_ABOVE_NODES
              + ", a trial can take minutes and gigabytes.");
    }
    return warnings;
  }
}
