package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Operations;
import electsim.algorithms.raft.RaftNode;

/**
 * The library follows the dissertation, but makes any change that it is asked for, and lets only a
 * voter of the last membership stand.
 */
record ConsulOperations() implements Operations {
  @Override
  public boolean mayStand(RaftNode node) {
    return node.membership().isVoter(node.id());
  }
}
