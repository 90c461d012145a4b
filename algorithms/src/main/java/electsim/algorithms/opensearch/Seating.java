package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.core.api.AdminReply;
import electsim.core.model.AdminRequest;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A leader's care of the voting configuration: who has a seat, and who is excluded. */
final class Seating {
  private final Coordinator node;
  private final Leader leader;
  private final Tally votes;
  private final Exclusions exclusions = new Exclusions();
  private final Task exclusion;
  private final Task reconfiguration;

  /** Whether the members, their votes or the exclusions have changed since the seats were given. */
  private boolean stale = true;

  Seating(Coordinator node, Leader leader, Tally votes) {
    this.node = node;
    this.leader = leader;
    this.votes = votes;
    this.exclusion = new Task(node, leader, Priority.URGENT, this::changeExclusions);
    this.reconfiguration = new Task(node, leader, Priority.URGENT, this::reconfigure);
  }

  boolean isPending() {
    return exclusion.isPending() || reconfiguration.isPending();
  }

  void onMembersChanging() {
    stale = true;
  }

  /** Takes stock after a publication, which these members have applied. */
  void onPublished(List<Peer> upToDate) {
    ClusterState state = node.store.accepted();
    exclusions.answer(state.voting(), false);
    node.onTermSeen(state.term());
    if (leader.isInOffice() && !abdicates(state, upToDate)) {
      reconsider();
    }
  }

  /**
   * A member has accepted a state. If it is eligible and its vote went elsewhere, the leader cannot
   * seat it, and will seek a new term for that.
   */
  void onAccepted(Peer member, @Nullable Vote vote) {
    if (!member.eligible() || votes.has(member)) {
      return;
    }
    if (vote == null) {
      node.note(() -> "lacks the vote of " + member + ", and so needs a new term");
      node.onTermSeen(leader.term + 1);
    } else {
      votes.add(member, vote.accepted());
      stale = true;
      if (leader.isInOffice() && !leader.isPublishing()) {
        reconsider();
      }
    }
  }

  private void reconsider() {
    if (stale && reconfigure(node.store.accepted()) != null) {
      reconfiguration.submit();
    } else {
      stale = false;
    }
  }

  private @Nullable Change reconfigure(ClusterState last) {
    Set<Voter> live =
        last.members().stream().filter(votes::has).map(Voter::of).collect(Collectors.toSet());
    Voting voting = last.voting();
    VotingConfiguration best =
        voting
            .accepted()
            .improved(Voter.of(node.self), live, voting.excluded(), node.config.autoShrink());
    return best.equals(voting.accepted()) ? null : new Change(last.with(voting.changingTo(best)));
  }

  void onAdminRequest(AdminRequest request, AdminReply reply) {
    Voting voting = node.store.accepted().voting();
    exclusions.add(request, reply);
    if (!exclusions.applyTo(voting).equals(voting)) {
      exclusion.submit();
    } else if (!leader.isReorganising()) {
      exclusions.answer(voting, true);
    }
  }

  private @Nullable Change changeExclusions(ClusterState last) {
    Voting changed = exclusions.applyTo(last.voting());
    stale = true;
    return changed.equals(last.voting()) ? null : new Change(last.with(changed));
  }

  /** Hands over to a random node that is up to date, if this one is excluded and has no seat. */
  private boolean abdicates(ClusterState state, List<Peer> upToDate) {
    Voting voting = state.voting();
    if (voting.mayWin(node.self.address())) {
      return false;
    }
    List<Peer> heirs =
        upToDate.stream()
            .filter(peer -> node.canLead(peer.address()) && voting.mayWin(peer.address()))
            .toList();
    if (heirs.isEmpty()
        || !voting.isQuorum(upToDate.stream().map(Voter::of).collect(Collectors.toSet()))) {
      return false;
    }
    Peer heir = node.context.random().pick(heirs);
    node.election.callVote(heir, state.members());
    node.becomeCandidate("it abdicates to " + heir);
    return true;
  }
}
