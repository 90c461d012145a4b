package electsim.algorithms.raft.election;

import electsim.algorithms.raft.election.Optimizations.Pruning;
import electsim.core.api.Cluster;
import electsim.core.api.Quorum;

/**
 * The options of an {@link Election}.
 *
 * @param quorum how many votes win, the candidate's own included
 * @param winning which voters win: so many, unless they have weights
 * @param concedes whether a candidate that can no longer win becomes a follower at once
 * @param answersOldTerms whether a request for a vote in a past term is refused, or only dropped
 * @param secondWaveNanos how long a pruned campaign waits before it asks the other voters
 */
public record ElectionRules(
    Cluster cluster,
    int quorum,
    Quorum winning,
    boolean preVote,
    Lease lease,
    boolean concedes,
    boolean answersOldTerms,
    Pruning pruning,
    long secondWaveNanos) {

  /** The rules of the Raft paper. */
  public static ElectionRules of(Cluster cluster, int quorum, boolean preVote, Lease lease) {
    return new ElectionRules(
        cluster, quorum, Quorum.atLeast(quorum), preVote, lease, false, true, Pruning.OFF, 0);
  }

  /** These rules with etcd's two departures: it concedes, and it drops requests of old terms. */
  public ElectionRules asInEtcd() {
    return new ElectionRules(
        cluster, quorum, winning, preVote, lease, true, false, pruning, secondWaveNanos);
  }

  /** These rules for voters that are not all alike. Pruning still asks a bare count at first. */
  public ElectionRules wonBy(Quorum voters) {
    return new ElectionRules(
        cluster,
        quorum,
        voters,
        preVote,
        lease,
        concedes,
        answersOldTerms,
        pruning,
        secondWaveNanos);
  }

  /**
   * Whether a leader of a past term is told so. etcd leaves that to the next request for votes,
   * unless a pre-vote or a lease could keep such a request from it.
   */
  public boolean answersOldLeaders() {
    return answersOldTerms || preVote || lease != Lease.NONE;
  }

  /** These rules with pruning as the switches have it. The second wave leaves time to answer. */
  public ElectionRules pruned(Optimizations switches, Timeouts timeouts) {
    long waitNanos =
        Math.min(switches.pruningWaitNanos(), Timeouts.shortestNanos(timeouts.candidate()) / 2);
    return new ElectionRules(
        cluster,
        quorum,
        winning,
        preVote,
        lease,
        concedes,
        answersOldTerms,
        switches.pruning(),
        waitNanos);
  }
}
