package electsim.algorithms.raft.election;

import electsim.algorithms.raft.election.Optimizations.Pruning;
import electsim.core.api.Context;
import electsim.core.api.NodeSet;
import electsim.core.api.Timer;
import org.jspecify.annotations.Nullable;

/** One round of asking for votes or pre-votes: who is asked, and what they answered. */
final class Campaign {
  private final Context context;
  private final ElectionRules rules;
  private final Election.Owner owner;
  private final ElectionMessage request;
  private final NodeSet answered = new NodeSet();
  private final NodeSet grants;
  private @Nullable SecondWave secondWave;

  private record SecondWave(NodeSet asked, Timer timer) {}

  Campaign(Context context, ElectionRules rules, Election.Owner owner, ElectionMessage request) {
    this.context = context;
    this.rules = rules;
    this.owner = owner;
    this.request = request;
    this.grants = NodeSet.of(context.id());
  }

  void begin(int lostLeader) {
    if (rules.pruning() == Pruning.OFF) {
      for (int voter : rules.cluster().voters()) {
        if (voter != context.id()) {
          owner.send(voter, request);
        }
      }
    } else if (rules.pruning() == Pruning.ON) {
      askBareQuorum(lostLeader);
    } else {
      // Literal pruning asks those known to be in a higher term. Hearing of a higher term makes a
      // node adopt it, so there are none.
      context.note("asks nobody: it knows of no node in a higher term");
    }
  }

  /** Asks just enough voters, chosen at random from those that were not the last leader. */
  private void askBareQuorum(int lostLeader) {
    int[] voters = rules.cluster().voters();
    NodeSet asked = NodeSet.of(context.id());
    int left = voters.length - (lostLeader < 0 || lostLeader == context.id() ? 1 : 2);
    for (int voter : voters) {
      if (voter != context.id()
          && voter != lostLeader
          && context.random().nextInt(left--) < rules.quorum() - asked.size()) {
        asked.add(voter);
        owner.send(voter, request);
      }
    }
    Timer timer = context.after(rules.secondWaveNanos(), "second wave", this::askTheRest);
    secondWave = new SecondWave(asked, timer);
  }

  private void askTheRest() {
    SecondWave wave = secondWave;
    if (wave == null) {
      return;
    }
    end();
    for (int voter : rules.cluster().voters()) {
      if (!wave.asked().contains(voter)) {
        owner.send(voter, request);
      }
    }
  }

  void count(int voter, boolean granted) {
    if (!answered.add(voter)) {
      return;
    }
    if (granted) {
      grants.add(voter);
    } else {
      askTheRest();
    }
  }

  boolean isWon() {
    return rules.winning().isMet(grants);
  }

  /** Whether refusals have put a quorum out of reach. Silence is not a refusal. */
  boolean isLost() {
    return rules.cluster().voters().length - refusals() < rules.quorum();
  }

  int refusals() {
    return answered.size() + 1 - grants.size();
  }

  void end() {
    if (secondWave != null) {
      secondWave.timer().cancel();
      secondWave = null;
    }
  }
}
