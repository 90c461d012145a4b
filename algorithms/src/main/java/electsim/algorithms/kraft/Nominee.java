package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.Response;
import electsim.algorithms.kraft.Rpc.Vote;
import electsim.algorithms.kraft.Rpc.VoteResponse;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;

/** Asks the voters for their votes or pre-votes. Whoever has answered is not asked again. */
abstract sealed class Nominee extends EpochState permits Prospective, Candidate {
  /** How many times in a row it will have been a candidate, with this attempt. */
  final int candidacies;

  private final NodeSet granted;
  private final NodeSet refused = new NodeSet();

  Nominee(KRaftNode node, int candidacies) {
    super(node);
    this.candidacies = candidacies;
    this.granted = NodeSet.of(node.id);
  }

  final boolean hasWon() {
    return node.storage.voters().membership().isQuorum(granted);
  }

  /** Whether refusals have put a majority out of reach. Silence is no refusal. */
  final boolean hasLost() {
    Membership voters = node.storage.voters().membership();
    return voters.voters().length - refused.size() < voters.majority();
  }

  final void canvass(boolean preVote) {
    VoterSet voters = node.storage.voters();
    Log log = node.storage.log();
    for (int voter : voters.ids()) {
      if (!granted.contains(voter) && !refused.contains(voter) && node.channel(voter).isReady()) {
        long epoch = node.storage.epoch();
        node.channel(voter)
            .send(
                new Vote(epoch, preVote, log.lastTerm(), log.length(), voters.directoryOf(voter)));
      }
    }
  }

  @Override
  final void onResponse(int from, Response response) {
    if (response instanceof VoteResponse vote) {
      (vote.granted() ? granted : refused).add(from);
    }
  }
}
