package electsim.algorithms.zen;

import electsim.algorithms.elastic.AdoptionLag;
import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.core.api.Log;
import electsim.core.api.StableStart;
import java.util.Objects;

/** Constructs a stable start: every node is connected to every other, and has the same state. */
final class SettledCluster {
  private SettledCluster() {}

  /** Takes a node that has yet to search to where the first publication would have left it. */
  static void settle(ZenNode node, StableStart start, Members members) {
    Peer master = Objects.requireNonNull(members.at(start.leader()));
    ClusterState state = new ClusterState(master, members, 1, Log.EMPTY);
    node.transport.establish(start, members);
    if (master.equals(node.self)) {
      node.master.claim(state);
      node.master.apply(state);
    } else {
      node.apply(state);
      long intervalNanos = node.config.detection().intervalNanos();
      node.follower.watch(
          master, AdoptionLag.phaseNanos(node.context, node.cluster, master, intervalNanos));
    }
  }
}
