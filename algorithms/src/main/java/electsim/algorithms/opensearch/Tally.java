package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The votes, or pre-votes, that a node holds in one term. */
final class Tally {
  private final Coordinator node;
  private final Map<Voter, Stamp> votes = new LinkedHashMap<>();
  private boolean won;

  Tally(Coordinator node) {
    this.node = node;
  }

  /** Counts an eligible node's vote. */
  void add(Peer voter, Stamp accepted) {
    if (voter.eligible()) {
      votes.putIfAbsent(Voter.of(voter), accepted);
    }
  }

  boolean has(Peer voter) {
    return votes.containsKey(Voter.of(voter));
  }

  boolean isWon() {
    return won;
  }

  /** Tells whether the votes have just become enough, which happens only once. */
  boolean winsNow() {
    ClusterState state = node.store.accepted();
    if (won || !state.voting().isQuorum(votes.keySet()) || shouldGiveWay(state.stamp())) {
      return false;
    }
    won = true;
    return true;
  }

  /**
   * A voting-only node wins only to pass on a state that some full node lacks, or to form a
   * cluster.
   */
  private boolean shouldGiveWay(Stamp own) {
    if (!node.config.votingOnly()) {
      return false;
    }
    List<Stamp> ofFullNodes =
        votes.entrySet().stream()
            .filter(vote -> node.canLead(vote.getKey().address()))
            .map(Map.Entry::getValue)
            .toList();
    return own.term() == 0
        ? ofFullNodes.isEmpty()
        : ofFullNodes.stream().noneMatch(own::isFresherThan);
  }
}
