package electsim.algorithms.zookeeper;

import electsim.core.api.Cluster;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The latest notification from each voter. It keeps a running count for the vote that it was last
 * asked about, so that a notification costs the same in an ensemble of any size.
 */
final class Tally {
  private final Cluster cluster;
  private final @Nullable Notification[] latest;
  private final NodeSet backers = new NodeSet();
  private @Nullable Notification counted;

  Tally(Cluster cluster) {
    this.cluster = cluster;
    this.latest = new Notification[cluster.size()];
  }

  void clear() {
    Arrays.fill(latest, null);
    counted = null;
  }

  void put(int voter, Notification notification) {
    latest[cluster.indexOf(voter)] = notification;
    if (counted != null && counted.agreesWith(notification)) {
      backers.add(voter);
    } else {
      backers.remove(voter);
    }
  }

  boolean saysItLeads(int voter) {
    Notification notification = latest[cluster.indexOf(voter)];
    return notification != null && notification.state() == Notification.State.LEADING;
  }

  boolean hasQuorumFor(Notification wanted, Membership members) {
    if (counted == null
        || counted.isLooking() != wanted.isLooking()
        || !counted.agreesWith(wanted)) {
      recount(wanted);
    }
    return members.isQuorum(backers);
  }

  private void recount(Notification wanted) {
    counted = wanted;
    backers.clear();
    for (int index = 0; index < latest.length; index++) {
      Notification notification = latest[index];
      if (notification != null && wanted.agreesWith(notification)) {
        backers.add(cluster.ids()[index]);
      }
    }
  }
}
