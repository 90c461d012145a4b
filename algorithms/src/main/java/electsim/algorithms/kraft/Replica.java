package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.Fetch;

/** What a leader knows of a node that fetches from it. */
final class Replica {
  final int id;
  long directory = VoterSet.FIRST_DIRECTORY;
  long endOffset = -1;
  boolean knowsLeader;
  boolean hasFetched;
  long lastFetchNanos;
  boolean hasCaughtUp;
  private long leaderEndAtLastFetch = Long.MAX_VALUE;

  Replica(int id) {
    this.id = id;
  }

  /** Takes a fetch whose log is a prefix of the leader's. */
  void onFetch(Fetch fetch, long leaderEndOffset, long nowNanos) {
    if (fetch.directory() != directory) {
      directory = fetch.directory();
      hasCaughtUp = false;
    }
    // Under a steady stream of writes it has at best what there was when it last asked.
    hasCaughtUp |= fetch.offset() >= Math.min(leaderEndOffset, leaderEndAtLastFetch);
    leaderEndAtLastFetch = leaderEndOffset;
    endOffset = fetch.offset();
    knowsLeader = true;
    hasFetched = true;
    lastFetchNanos = nowNanos;
  }

  /** Whether it has been seen with another disk than the voter of its id has. */
  boolean hasLostVote(VoterSet voters) {
    return hasFetched && voters.membership().isVoter(id) && !voters.isVoter(id, directory);
  }
}
