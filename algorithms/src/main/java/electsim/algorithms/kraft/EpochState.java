package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.Response;

/** What a node is in its epoch. Each state has one timeout. */
abstract sealed class EpochState permits Unattached, Follower, Nominee, Leader, Resigned {
  final KRaftNode node;

  EpochState(KRaftNode node) {
    this.node = node;
  }

  /** Acts on the timeout if it has expired, and otherwise makes the requests that are due. */
  abstract void poll();

  /** Whether it grants a vote or a pre-vote in its epoch, to a node whose log is good enough. */
  abstract boolean grants(int candidate, boolean preVote);

  /** Takes a successful response of this epoch. */
  void onResponse(int from, Response response) {}

  /** The node has moved on to another state. */
  void close() {}

  /** Its name in a trace. */
  abstract String describe();
}
