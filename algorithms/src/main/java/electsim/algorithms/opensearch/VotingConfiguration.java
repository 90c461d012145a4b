package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.core.api.Membership;
import electsim.core.api.Quorum;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes whose votes count, by ascending address. */
record VotingConfiguration(List<Voter> voters) {
  /** Of a node that has neither formed a cluster nor joined one. Nothing is a quorum of it. */
  static final VotingConfiguration NONE = new VotingConfiguration(List.of());

  /** A smaller configuration cannot bear a failure, so none shrinks to that by itself. */
  private static final int LEAST_RESILIENT = 3;

  static VotingConfiguration of(Stream<Voter> voters) {
    return new VotingConfiguration(
        voters
            .sorted(Comparator.comparingInt(Voter::address).thenComparingLong(Voter::id))
            .toList());
  }

  boolean hasSeatAt(int address) {
    return voters.stream().anyMatch(voter -> voter.address() == address);
  }

  boolean hasQuorum(Set<Voter> votes) {
    int count = 0;
    for (Voter voter : voters) {
      count += votes.contains(voter) ? 1 : 0;
    }
    return 2 * count > voters.size();
  }

  /**
   * The best configuration for a leader's live nodes: the largest odd number of them. It is this
   * one if they would be no quorum of that.
   *
   * @param live the eligible members whose votes the leader holds
   * @param excluded the addresses that an operator has taken out of the vote
   */
  VotingConfiguration improved(
      Voter leader, Set<Voter> live, Set<Integer> excluded, boolean autoShrink) {
    List<Voter> ranked =
        Stream.concat(live.stream(), voters.stream())
            .distinct()
            .filter(voter -> !excluded.contains(voter.address()))
            .sorted(
                Comparator.comparing((Voter voter) -> !voter.equals(leader))
                    .thenComparing(voter -> !live.contains(voter))
                    .thenComparing(voter -> !voters.contains(voter))
                    .thenComparing(Voter::id, Long::compareUnsigned))
            .toList();
    long seated = ranked.stream().filter(voters::contains).count();
    long alive = ranked.stream().filter(live::contains).count();
    long least = !autoShrink ? seated : seated < LEAST_RESILIENT ? 1 : LEAST_RESILIENT;
    long odd = alive % 2 == 0 ? alive - 1 : alive;
    VotingConfiguration best = of(ranked.stream().limit(Math.max(odd, least)));
    return best.hasQuorum(live) ? best : this;
  }

  /** As a membership, in which a wiped node does not fill its old seat. */
  Membership among(Members members, int[] others) {
    int[] seated =
        voters.stream()
            .filter(
                voter -> {
                  Peer member = members.at(voter.address());
                  return member == null || member.id() == voter.id();
                })
            .mapToInt(Voter::address)
            .distinct()
            .toArray();
    Membership membership = Membership.of(seated, others);
    return seated.length == voters.size()
        ? membership
        : membership.withQuorum(Quorum.atLeast(voters.size() / 2 + 1));
  }

  @Override
  public String toString() {
    return voters.stream().map(Voter::address).toList().toString();
  }
}
