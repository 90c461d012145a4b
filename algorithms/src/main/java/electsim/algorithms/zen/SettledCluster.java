package electsim.algorithms.zen;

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
      node.follower.watch(master, phaseNanos(node, master));
    }
  }

  /** A follower's pings date from when it adopted the master, so all are nearly in step. */
  private static long phaseNanos(ZenNode node, Peer master) {
    long adoptedNanos =
        node.cluster.roundTripNanos(master.address(), node.self.address()) / 2
            + node.config.adoptionLag().sample(node.context.random());
    return adoptedNanos % node.config.detection().intervalNanos();
  }
}
