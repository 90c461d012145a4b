package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.election.Election;
import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.algorithms.raft.election.VoteFilter;
import electsim.core.model.Member;
import org.jspecify.annotations.Nullable;

/**
 * A node refuses everyone but its leader until it has itself given up on that leader. It also
 * refuses those who are not its voters, unless it knows of none.
 */
record StickyVotes() implements VoteFilter {
  @Override
  public @Nullable Rebuff screen(Election voter, int candidate, Candidacy request) {
    if (voter.membership().voters().length > 0 && !voter.membership().isVoter(candidate)) {
      return new Rebuff("it is not a voter", true);
    }
    return voter.leader() != Member.NOBODY && voter.leader() != candidate && !request.handedOver()
        ? new Rebuff("it still has a leader", true)
        : null;
  }
}
