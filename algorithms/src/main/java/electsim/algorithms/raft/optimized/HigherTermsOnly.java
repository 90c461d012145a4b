package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.election.Campaign;
import electsim.algorithms.raft.election.Canvass;
import java.util.List;

/**
 * Pruning as the paper words it: a candidate asks those known to be in a higher term. Hearing of a
 * higher term makes a node adopt it, so there are none.
 */
record HigherTermsOnly() implements Canvass {
  @Override
  public void begin(Campaign campaign) {
    campaign.context().note("asks nobody: it knows of no node in a higher term");
  }

  @Override
  public List<String> warnings() {
    return List.of(
        "Literal pruning asks only nodes in a higher term, so no candidate gets a vote.");
  }
}
