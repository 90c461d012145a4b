package electsim.algorithms.raft;

import electsim.core.api.Request;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A leader's linearisable reads (section 6.4 of the dissertation). Its messages carry the number of
 * a round, which their answers bring back. A read is safe once a quorum has answered a round that
 * began after it arrived.
 */
final class Reads {
  private record Read(int origin, Request request, long round) {}

  private final Leader leader;
  private final RaftNode node;
  private final Deque<Read> waiting = new ArrayDeque<>(0);
  private QuorumMark confirmed;
  private long round = 1;

  Reads(Leader leader, RaftNode node) {
    this.leader = leader;
    this.node = node;
    this.confirmed = new QuorumMark(node.membership(), 0);
  }

  long round() {
    return round;
  }

  /** The quorum has changed. Each follower's next answer counts towards the new one. */
  void recount() {
    confirmed = new QuorumMark(node.membership(), confirmed.mark());
    confirm(node.id(), round);
  }

  void add(int origin, Request request) {
    waiting.add(new Read(origin, request, round + 1));
    serve();
  }

  /** A node has answered a round. The first that a quorum answers acknowledges the term itself. */
  void confirm(int id, long answered) {
    boolean wasReady = confirmed.mark() > 0;
    if (confirmed.raise(id, answered)) {
      if (!wasReady) {
        node.context().report().ready();
      }
      serve();
    }
  }

  /** Until its own entry is committed, a leader does not know how much of its log is. */
  void serve() {
    if (!waiting.isEmpty() && leader.hasCommittedInTerm()) {
      leader.whenFree(this::answerAndAskAgain);
    }
  }

  private void answerAndAskAgain() {
    while (!waiting.isEmpty() && waiting.element().round() <= confirmed.mark()) {
      Read read = waiting.remove();
      if (read.origin() == node.id()) {
        node.context().clients().answer(read.request());
      } else {
        node.rules().routing().onConfirmed(leader, read.origin(), read.request());
      }
    }
    if (!waiting.isEmpty() && confirmed.mark() == round) {
      round++;
      leader.followers().forEach(Replicator::sendHeartbeat);
      confirm(node.id(), round);
    }
  }

  /** Turns away this node's own clients. Those of other nodes time out. */
  void refuseAll() {
    for (Read read : waiting) {
      if (read.origin() == node.id()) {
        node.context().clients().refuse(read.request());
      }
    }
    waiting.clear();
  }
}
