package electsim.algorithms.raft.election;

import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import org.jspecify.annotations.Nullable;

/** The dissertation's ways for a node to shield a leader that it has heard from lately. */
public enum Lease implements VoteFilter {
  /**
   * It refuses pre-votes (section 9.6). A server that is not among its voters meets {@link #TIMED},
   * or else one that was removed and never heard so would depose every leader.
   */
  PRE_VOTES {
    @Override
    public @Nullable Rebuff screen(Election voter, int candidate, Candidacy request) {
      if (!voter.membership().isVoter(candidate)) {
        return TIMED.screen(voter, candidate, request);
      }
      return request instanceof RequestPreVote && voter.hasLiveLeader()
          ? new Rebuff("it still has a leader", true)
          : null;
    }
  },

  /** It ignores every request of a higher term, unless the leader called for it (section 4.2.3). */
  TIMED {
    @Override
    public @Nullable Rebuff screen(Election voter, int candidate, Candidacy request) {
      return !request.handedOver() && request.term() > voter.term() && voter.hasLiveLeader()
          ? new Rebuff("the leader's lease has not expired", false)
          : null;
    }
  }
}
