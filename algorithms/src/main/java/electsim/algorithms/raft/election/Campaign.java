package electsim.algorithms.raft.election;

import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.api.Timer;
import org.jspecify.annotations.Nullable;

/** One round of asking for votes or pre-votes: who has been asked, and what they answered. */
public final class Campaign {
  private Context context;
  private Election election;
  private Election.Owner owner;
  private Candidacy request;
  private NodeSet asked;
  private NodeSet grants;
  private NodeSet refusals = new NodeSet();
  private @Nullable Timer secondWave;

  Campaign(Context context, Election election, Election.Owner owner, Candidacy request) {
    this.context = context;
    this.election = election;
    this.owner = owner;
    this.request = request;
    this.asked = NodeSet.of(context.id());
    this.grants = NodeSet.of(context.id());
  }

  /** The candidate's context. */
  public Context context() {
    return context;
  }

  public Election election() {
    return election;
  }

  /** Asks a voter, unless it has been asked. */
  public void ask(int voter) {
    if (asked.add(voter)) {
      owner.send(voter, request);
    }
  }

  /** Asks every voter that has not been asked. */
  public void askTheRest() {
    cancelSecondWave();
    for (int voter : owner.membership().voters()) {
      ask(voter);
    }
  }

  /** Does so after a delay, unless the campaign has ended by then. */
  public void askTheRestAfter(long delayNanos) {
    secondWave = context.after(delayNanos, "second wave", this::askTheRest);
  }

  /** Whether refusals have put a quorum out of reach. Silence is not a refusal. */
  public boolean isLost() {
    Membership membership = owner.membership();
    NodeSet possible = NodeSet.of(membership.voters());
    refusals.stream().forEach(possible::remove);
    return !membership.isQuorum(possible);
  }

  /** Counts a voter's first answer, and tells whether this was it. */
  boolean count(int voter, boolean granted) {
    return !grants.contains(voter)
        && !refusals.contains(voter)
        && (granted ? grants : refusals).add(voter);
  }

  boolean isWon() {
    return owner.membership().isQuorum(grants);
  }

  int refusals() {
    return refusals.size();
  }

  void cancelSecondWave() {
    if (secondWave != null) {
      secondWave.cancel();
    }
  }
}
