package electsim.algorithms.zookeeper;

import electsim.core.api.Message;

/** FastLeaderElection's one message: the sender's vote, round, state and configuration. */
record Notification(Vote vote, long round, State state, Configuration configuration)
    implements Message.Election {
  /** What a server is doing, as far as the election knows. */
  enum State {
    LOOKING,
    FOLLOWING,
    LEADING,
    OBSERVING
  }

  /** One that has yet to be sent. */
  Notification(Vote vote, long round, State state) {
    this(vote, round, state, Configuration.NONE);
  }

  Notification under(Configuration active) {
    return active.equals(configuration) ? this : new Notification(vote, round, state, active);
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
