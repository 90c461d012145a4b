package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.election.Campaign;
import electsim.algorithms.raft.election.Canvass;
import electsim.core.api.Membership;
import java.util.Arrays;
import java.util.Optional;

/**
 * Pruning: a candidate asks just enough voters, chosen at random from those that were not the last
 * leader. It asks the rest on the first refusal, or after a wait.
 *
 * @param quorum how many votes win, if that is not a majority
 */
record BareQuorumFirst(Optional<Integer> quorum, long waitNanos) implements Canvass {
  @Override
  public void begin(Campaign campaign) {
    Membership membership = campaign.election().membership();
    int self = campaign.election().id();
    int lostLeader = campaign.election().lastLeader();
    int[] others =
        Arrays.stream(membership.voters()).filter(id -> id != self && id != lostLeader).toArray();
    int wanted = quorum.orElse(membership.majority()) - (membership.isVoter(self) ? 1 : 0);
    for (int i = 0; i < others.length; i++) {
      if (campaign.context().random().nextInt(others.length - i) < wanted) {
        campaign.ask(others[i]);
        wanted--;
      }
    }
    campaign.askTheRestAfter(waitNanos);
  }

  @Override
  public void onRefusal(Campaign campaign) {
    campaign.askTheRest();
  }
}
