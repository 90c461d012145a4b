package electsim.algorithms.paxos;

import electsim.algorithms.raft.RaftProtocol;
import electsim.algorithms.raft.election.Patience;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Node;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.StableStart;
import java.util.Collections;
import java.util.List;

/** Paxos fitted to a cluster. Its pace and its connections are those of plain Raft. */
final class PaxosProtocol implements Protocol {
  private final Cluster cluster;
  private final long heartbeatNanos;
  private final long detectionNanos;
  private final long roundTripNanos;

  PaxosProtocol(Cluster cluster) {
    this.cluster = cluster;
    this.heartbeatNanos = Collections.max(cluster.perNode(own -> own.get(Raft.HEARTBEAT)));
    this.detectionNanos =
        Math.max(
            heartbeatNanos,
            Collections.max(cluster.perNode(own -> own.get(Raft.ELECTION_TIMEOUT).medianNanos())));
    this.roundTripNanos = cluster.longestRoundTripNanos();
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(cluster.majority());
  }

  @Override
  public boolean commitsWithoutLeadersDisk() {
    return true;
  }

  @Override
  public long heartbeatNanos() {
    return heartbeatNanos;
  }

  @Override
  public long heartbeatNanos(int leader) {
    return cluster.settings(leader).get(Raft.HEARTBEAT);
  }

  @Override
  public long detectionNanos() {
    return detectionNanos;
  }

  /** The links must fill with heartbeats and, where packets are lost, with runs of losses. */
  @Override
  public long settlingNanos() {
    return 2 * roundTripNanos + (cluster.losesPackets() ? detectionNanos : 0);
  }

  @Override
  public PeerLinks peerLinks() {
    return Raft.peerLinks(cluster, detectionNanos, heartbeatNanos);
  }

  @Override
  public Node boot(Context context) {
    PaxosNode node = new PaxosNode(context, cluster);
    node.boot();
    return node;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    long term = PaxosNode.nextTerm(cluster, start.leader(), 0);
    context
        .disk(Storage.State.BLANK)
        .preload(new Storage.State(term, AcceptedLog.of(Log.EMPTY, term), 0));
    PaxosNode node = new PaxosNode(context, cluster);
    node.settle(start.leader(), roundTripNanos);
    return node;
  }

  @Override
  public List<String> warnings() {
    long timeoutNanos =
        Collections.min(
            cluster.perNode(own -> Patience.shortestNanos(own.get(Raft.ELECTION_TIMEOUT))));
    return RaftProtocol.timeoutWarning(timeoutNanos, heartbeatNanos, roundTripNanos).stream()
        .toList();
  }
}
