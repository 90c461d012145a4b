package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.election.Campaign;
import electsim.algorithms.raft.election.Canvass;
import electsim.algorithms.raft.election.Election;
import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.election.Lease;
import electsim.algorithms.raft.election.VoteFilter;
import org.jspecify.annotations.Nullable;

/**
 * A voter drops a request for a vote in a past term, and any request within its lease. A candidate
 * becomes a follower as soon as it cannot win.
 */
record EtcdVoting(boolean hasLease) implements VoteFilter, Canvass {
  @Override
  public @Nullable Rebuff screen(Election voter, int candidate, Candidacy request) {
    if (request instanceof RequestVote && request.term() < voter.term()) {
      return new Rebuff("its term is over", false);
    }
    return hasLease ? Lease.TIMED.screen(voter, candidate, request) : null;
  }

  @Override
  public void begin(Campaign campaign) {
    campaign.askTheRest();
  }

  @Override
  public void onRefusal(Campaign campaign) {
    if (campaign.isLost()) {
      campaign.context().note("concedes: too many have refused");
      campaign.election().stepDown();
    }
  }
}
