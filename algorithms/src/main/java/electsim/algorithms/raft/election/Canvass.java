package electsim.algorithms.raft.election;

import java.util.List;

/** How a candidate runs a round of votes or pre-votes. */
@FunctionalInterface
public interface Canvass {
  /** As in the paper: it asks every voter at once, and waits for a quorum or its timeout. */
  Canvass EVERYONE = Campaign::askTheRest;

  /** Sends the first requests. */
  void begin(Campaign campaign);

  /** A voter has refused the candidate in this round. */
  default void onRefusal(Campaign campaign) {}

  /** What a user should know about this policy, a sentence each. */
  default List<String> warnings() {
    return List.of();
  }
}
