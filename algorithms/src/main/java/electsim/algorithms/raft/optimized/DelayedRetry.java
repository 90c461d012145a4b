package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.election.Election;
import electsim.algorithms.raft.election.Patience;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import java.util.Arrays;

/**
 * Delayed retry: a leader's followers stand in turn, in order of id from the one after it.
 *
 * @param firstNanos how long the next in line waits
 * @param stepNanos from one turn to the next
 * @param otherwise the patience of a candidate, and of a node that knows no leader
 */
public record DelayedRetry(long firstNanos, long stepNanos, Patience otherwise)
    implements Patience {
  @Override
  public long nanos(Wait wait, Election election, Rng rng) {
    if (wait != Wait.NEXT_HEARTBEAT) {
      return otherwise.nanos(wait, election, rng);
    }
    double turn = rank(election.membership().voters(), election.lastLeader(), election.id());
    return firstNanos + (long) Math.min(Time.LIMIT, turn * stepNanos);
  }

  /** A voter's place in line, from 0. */
  public static int rank(int[] voters, int lastLeader, int voter) {
    int after = Math.max(-1, Arrays.binarySearch(voters, lastLeader));
    return Math.floorMod(
        Arrays.binarySearch(voters, voter) - after - 1, Math.max(1, voters.length));
  }
}
