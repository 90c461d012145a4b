package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.core.api.Membership;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Who decides, according to one cluster state.
 *
 * @param accepted the newest configuration. Until it is committed, a quorum needs both
 * @param excluded the addresses that an operator has taken out of the vote
 */
record Voting(VotingConfiguration committed, VotingConfiguration accepted, Set<Integer> excluded) {
  static Voting by(VotingConfiguration configuration) {
    return new Voting(configuration, configuration, Set.of());
  }

  boolean isQuorum(Set<Voter> votes) {
    return committed.hasQuorum(votes) && accepted.hasQuorum(votes);
  }

  /** An eligible node may win without a seat, unless it has been excluded as well. */
  boolean mayWin(int address) {
    return !excluded.contains(address)
        || committed.hasSeatAt(address)
        || accepted.hasSeatAt(address);
  }

  boolean isChanging() {
    return !accepted.equals(committed);
  }

  Voting changingTo(VotingConfiguration next) {
    return new Voting(committed, next, excluded);
  }

  Voting excluding(int address, boolean exclude) {
    Set<Integer> next = new HashSet<>(excluded);
    if (exclude) {
      next.add(address);
    } else {
      next.remove(address);
    }
    return new Voting(committed, accepted, Set.copyOf(next));
  }

  Voting asCommitted() {
    return new Voting(accepted, accepted, excluded);
  }

  /** The voters, and as observers all other first or present members that are not excluded. */
  Membership membership(Members members, Membership first) {
    int[] others =
        IntStream.concat(IntStream.of(first.members()), members.stream().mapToInt(Peer::address))
            .filter(address -> !excluded.contains(address))
            .toArray();
    return committed.among(members, others).jointWith(accepted.among(members, others));
  }

  @Override
  public String toString() {
    return "voters " + (isChanging() ? committed + " to " : "") + accepted;
  }
}
