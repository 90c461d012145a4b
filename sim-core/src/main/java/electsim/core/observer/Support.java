package electsim.core.observer;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import java.util.Arrays;
import java.util.function.Predicate;

/** Who backs each claim to office, kept up to date one change at a time. */
final class Support {

  private final Belief[] nodes;
  private final Belief[] nodesById;
  private final boolean commitsWithoutLeadersDisk;
  private final WorldView world;

  /** Where the last search for a dissenter ended. The next one most likely ends there too. */
  private int dissenter;

  /** How many nodes are running. */
  private int running;

  Support(Belief[] nodes, boolean commitsWithoutLeadersDisk, WorldView world) {
    this.commitsWithoutLeadersDisk = commitsWithoutLeadersDisk;
    this.nodes = nodes;
    this.world = world;
    this.nodesById = new Belief[nodes[nodes.length - 1].id + 1];
    for (Belief node : nodes) {
      nodesById[node.id] = node;
    }
  }

  void reset() {
    running = 0;
  }

  void setRunning(Belief node, boolean runs) {
    running += (runs ? 1 : 0) - (node.running ? 1 : 0);
    node.running = runs;
  }

  /** Takes in a change in whom a node follows, whether it runs, or whom it can reach. */
  void recount(Belief node) {
    if (node.followed != null) {
      node.followed.backers.remove(node.id);
    }
    Office office = node.leader == NOBODY ? null : nodesById[node.leader].office;
    node.followed = office != null && office.term == node.term ? office : null;
    if (node.followed != null
        && node.running
        && world.connected(node.index, node.followed.holder.index)) {
      node.followed.backers.add(node.id);
    }
  }

  /** Whether it could commit a write. A node whose syncs are held is no backer, even of itself. */
  boolean canServe(Office office) {
    boolean works = commitsWithoutLeadersDisk ? office.holder.awake : office.holder.running;
    return office.ready && works && office.hasQuorum();
  }

  /** As {@link #allFollow}, for a leader that may not be serving yet. They must be a quorum. */
  boolean isAgreedOn(Office office) {
    return allFollow(office) && office.hasQuorum();
  }

  /** Whether every running member that can reach the leader follows it. */
  boolean allFollow(Office office) {
    Belief holder = office.holder;
    if (holder.settled && holder.membership.members().length == nodes.length && world.isWhole()) {
      return office.backers.size() == running;
    }
    for (int left = nodes.length; left > 0; left--) {
      Belief node = nodes[dissenter];
      if (node.running
          && !(node.followed == office && node.settled)
          && office.holder.membership.contains(node.id)
          && world.connected(node.index, office.holder.index)) {
        return false;
      }
      dissenter = dissenter + 1 == nodes.length ? 0 : dissenter + 1;
    }
    return true;
  }

  boolean anySuspects() {
    for (Belief node : nodes) {
      if (node.suspects && node.running) {
        return true;
      }
    }
    return false;
  }

  /** Whether a node can reach a quorum of voters that have not been stopped. */
  boolean reachesQuorum(Belief leader) {
    return leader.membership.isQuorum(reachedFrom(leader, node -> !node.stopped));
  }

  /** Whether some running node can reach a quorum of these members that are running. */
  boolean hasRunningQuorum(Membership members) {
    return Arrays.stream(nodes)
        .anyMatch(hub -> hub.running && members.isQuorum(reachedFrom(hub, node -> node.running)));
  }

  private NodeSet reachedFrom(Belief hub, Predicate<Belief> counts) {
    NodeSet reached = new NodeSet();
    for (Belief node : nodes) {
      if (counts.test(node) && world.connected(node.index, hub.index)) {
        reached.add(node.id);
      }
    }
    return reached;
  }
}
