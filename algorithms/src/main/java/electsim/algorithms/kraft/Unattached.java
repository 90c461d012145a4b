package electsim.algorithms.kraft;

import static electsim.core.model.Member.NOBODY;

/** Knows no leader, and asks around for one. It may have voted. */
final class Unattached extends EpochState {
  private final Fetcher fetcher;

  Unattached(KRaftNode node) {
    super(node);
    this.fetcher = new Fetcher(node);
  }

  @Override
  void poll() {
    if (!node.isVoter()) {
      fetcher.askAround();
    } else if (node.hasTimedOut()) {
      node.seekOffice();
    } else if (node.config.features().hasDynamicQuorum() && !node.isStopping()) {
      fetcher.askAround();
    }
  }

  @Override
  boolean grants(int candidate, boolean preVote) {
    return preVote || node.isFreeToVoteFor(candidate);
  }

  @Override
  String describe() {
    int vote = node.storage.votedFor();
    return vote == NOBODY ? "unattached" : "unattached, voted for " + vote;
  }
}
