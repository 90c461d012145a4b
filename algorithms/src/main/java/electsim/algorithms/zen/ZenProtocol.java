package electsim.algorithms.zen;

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

/** Zen fitted to a cluster. Voters are master-eligible, and observers are data-only nodes. */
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
    return Arrays.stream(cluster.ids())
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
    Config config = config(context);
    DataDirectory directory = new DataDirectory(context);
    long startId = context.random().nextLong();
    long id = config.since5() ? directory.keepId(startId) : startId;
    Peer self = new Peer(context.id(), cluster.isVoter(context.id()), id, startId);
    ZenNode node = new ZenNode(context, cluster, config, directory, self);
    node.boot();
    return node;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    List<Peer> members = new ArrayList<>();
    for (int address : cluster.ids()) {
      long id = Rng.derive(start.sharedSeed(), address);
      members.add(new Peer(address, cluster.isVoter(address), id, id));
    }
    Peer self = members.get(cluster.indexOf(context.id()));
    Peer master = members.get(cluster.indexOf(start.leader()));
    DataDirectory directory = new DataDirectory(context);
    directory.keepId(self.id());
    ZenNode node = new ZenNode(context, cluster, config(context), directory, self);
    node.settle(start, ClusterState.alone(master).ledBy(master).with(members).next());
    return node;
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
