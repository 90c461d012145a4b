package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.EndQuorumEpoch;
import electsim.algorithms.kraft.Rpc.Response;
import electsim.core.api.NodeSet;
import java.util.List;

/** Has led this epoch, and tells each voter that it no longer does. */
final class Resigned extends EpochState {
  private final EndQuorumEpoch resignation;
  private final NodeSet informed;

  Resigned(KRaftNode node, List<Integer> successors) {
    super(node);
    this.resignation = new EndQuorumEpoch(node.storage.epoch(), successors);
    this.informed = NodeSet.of(node.id);
  }

  @Override
  void poll() {
    if (!node.hasTimedOut()) {
      for (int voter : node.storage.voters().ids()) {
        if (!informed.contains(voter) && node.channel(voter).isReady()) {
          node.channel(voter).send(resignation);
        }
      }
    } else if (node.isVoter() && !node.config.features().hasPreVote()) {
      node.seekOffice();
    } else {
      node.becomeUnattached(resignation.epoch() + 1);
    }
  }

  @Override
  void onResponse(int from, Response response) {
    informed.add(from);
  }

  @Override
  boolean grants(int candidate, boolean preVote) {
    return preVote;
  }

  @Override
  String describe() {
    return "resigned";
  }
}
