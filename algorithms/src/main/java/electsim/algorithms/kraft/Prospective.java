package electsim.algorithms.kraft;

import static electsim.core.model.Member.NOBODY;

/** Asks whether it could win. It keeps its epoch, its vote and the name of its leader. */
final class Prospective extends Nominee {
  Prospective(KRaftNode node, int candidacies) {
    super(node, candidacies);
  }

  @Override
  void poll() {
    if (hasWon()) {
      node.becomeCandidate(candidacies);
    } else if (hasLost() || node.hasTimedOut()) {
      fallBack();
    } else {
      canvass(true);
    }
  }

  private void fallBack() {
    long epoch = node.storage.epoch();
    if (node.storage.leader() != NOBODY) {
      node.becomeFollower(epoch, node.storage.leader());
      return;
    }
    if (hasLost()) {
      node.drawTimeout();
    }
    node.becomeUnattached(epoch);
  }

  @Override
  boolean grants(int candidate, boolean preVote) {
    return preVote || node.isFreeToVoteFor(candidate);
  }

  @Override
  String describe() {
    return "prospective";
  }
}
