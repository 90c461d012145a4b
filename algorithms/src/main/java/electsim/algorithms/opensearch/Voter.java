package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;

/** A seat in a voting configuration. It outlasts a restart, but not the loss of a disk. */
record Voter(int address, long id) {
  static Voter of(Peer peer) {
    return new Voter(peer.address(), peer.id());
  }

  /** Keeps the seat of a first voter that had not been found when the cluster was formed. */
  static Voter placeholder(int address) {
    return new Voter(address, 0);
  }
}
