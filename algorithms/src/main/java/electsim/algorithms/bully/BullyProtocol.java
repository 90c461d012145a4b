package electsim.algorithms.bully;

import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.StableStart;
import java.util.List;

/** Bully fitted to a cluster. A voter's id is its rank, and the members never change. */
final class BullyProtocol implements Protocol {
  private final Cluster cluster;
  private final Timeouts common;
  private final List<Timeouts> timeouts;
  private final long roundTripNanos;

  BullyProtocol(Cluster cluster) {
    int voters = cluster.voters().length;
    this.cluster = cluster;
    this.common = Timeouts.of(cluster.settings(), voters);
    this.timeouts = cluster.perNode(settings -> Timeouts.of(settings, voters));
    this.roundTripNanos = cluster.longestRoundTripNanos();
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(1);
  }

  @Override
  public long heartbeatNanos() {
    return common.heartbeatNanos();
  }

  @Override
  public long heartbeatNanos(int leader) {
    return timeouts.get(cluster.indexOf(leader)).heartbeatNanos();
  }

  @Override
  public long detectionNanos() {
    return common.failureNanos();
  }

  @Override
  public long settlingNanos() {
    return common.heartbeatNanos() + roundTripNanos;
  }

  @Override
  public int stableLeader(int proposed) {
    return cluster.voters()[cluster.voters().length - 1];
  }

  @Override
  public Node boot(Context context) {
    BullyNode node = node(context);
    node.start();
    return node;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    BullyNode node = node(context);
    node.settle(start.leader(), cluster.roundTripNanos(start.leader(), context.id()) / 2);
    return node;
  }

  private BullyNode node(Context context) {
    return new BullyNode(
        context, cluster.membership(), timeouts.get(cluster.indexOf(context.id())));
  }

  @Override
  public List<String> warnings() {
    return timeouts.stream()
        .distinct()
        .flatMap(own -> own.warnings(roundTripNanos).stream())
        .distinct()
        .toList();
  }
}
