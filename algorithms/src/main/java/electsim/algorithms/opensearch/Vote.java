package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;

/**
 * A node's one vote in a term. It goes to whoever told it of that term, however stale they are.
 *
 * @param accepted the voter's last state, by which the candidate judges whether it may count this
 */
record Vote(Peer voter, Peer candidate, long term, Stamp accepted) {
  @Override
  public String toString() {
    return "for " + candidate.address() + " at " + accepted;
  }
}
