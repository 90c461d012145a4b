package electsim.algorithms.zookeeper;

import electsim.core.api.Message;

/** FastLeaderElection's one message: the sender's vote, round and state. */
record Notification(Vote vote, long round, State state) implements Message.Election {
  /** What a server is doing, as far as the election knows. */
  enum State {
    LOOKING,
    FOLLOWING,
    LEADING,
    OBSERVING
  }

  boolean isLooking() {
    return state == State.LOOKING;
  }

  /**
   * Settled servers may have joined one leader in different rounds, so less of theirs must match.
   */
  boolean agreesWith(Notification other) {
    return vote.leader() == other.vote.leader()
        && vote.epoch() == other.vote.epoch()
        && ((!isLooking() && !other.isLooking())
            || (vote.zxid() == other.vote.zxid() && round == other.round));
  }

  @Override
  public String toString() {
    return "Notification " + state + ", round " + round + ", vote for " + vote;
  }
}
