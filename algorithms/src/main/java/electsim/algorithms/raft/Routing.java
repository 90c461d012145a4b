package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.core.api.Log;
import electsim.core.api.Request;

/**
 * How a client's request gets from a follower to the leader and back. Unless a method is replaced,
 * the follower forwards it, and answers from its own state once that has caught up.
 */
public interface Routing {
  /** How long a request may wait for a leader to be known; 0 to refuse it at once. */
  long holdNanos();

  /** A follower deals with a request. */
  default void pass(RaftNode follower, Request request, int leader) {
    follower.send(leader, new Forward(request));
  }

  /** The leader has committed a write that a follower forwarded. It ends this log. */
  default void onCommitted(Leader leader, int origin, Log write) {
    leader.announceCommit(origin);
  }

  /** The leader has confirmed that it still leads, for a read that a follower forwarded. */
  default void onConfirmed(Leader leader, int origin, Request read) {
    leader.announceCommit(origin);
    leader.node().send(origin, new ReadIndex(read, leader.node().commitIndex()));
  }

  /** Followers forward requests, and hold them for so long while they know of no leader. */
  static Routing forwarding(long holdNanos) {
    return () -> holdNanos;
  }
}
