package electsim.algorithms.raft.election;

/**
 * Decides when a node stands for election. It hears what its {@link Election} does, and calls
 * {@link Election#campaign} when patience runs out. This is where real systems differ most.
 */
public interface ElectionTimer {
  /** The current leader was heard from. */
  void onLeaderHeard();

  void onVoteGranted();

  /** A round of votes or of pre-votes is about to begin. */
  void onCampaign(boolean preVote);

  /** The node became a follower, or was one and adopted a higher term. */
  void onBecomeFollower(Election.Role previous);

  void onWin();

  /** Whether the leader was heard so lately that a timed {@link Lease} still holds. */
  boolean heardLeaderLately();
}
