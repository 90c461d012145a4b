package electsim.algorithms.raft;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.algorithms.raft.RaftMessage.Relayed;
import electsim.core.api.Context;
import electsim.core.api.Request;

/** Gets the requests that clients give to this node to the leader. */
final class Requests {
  private record Held(Request request, long untilNanos) {}

  private Context context;
  private RaftNode node;
  private Waiting<Held> awaitingLeader = Waiting.none();
  private Waiting<ReadIndex> awaitingCommit = Waiting.none();
  private boolean closed;

  Requests(RaftNode node) {
    this.context = node.context();
    this.node = node;
  }

  void onRequest(Request request) {
    Leader leader = node.leader();
    if (closed || !node.rules().operations().servesClients(node)) {
      context.clients().refuse(request);
    } else if (leader != null) {
      leader.serve(context.id(), request);
    } else if (node.election().leader() == NOBODY) {
      hold(request);
    } else {
      node.rules().routing().pass(node, request, node.election().leader());
    }
  }

  /** A process that is shutting down takes no more requests. */
  void close() {
    closed = true;
  }

  void onForward(int origin, Request request) {
    Leader leader = node.leader();
    if (leader != null) {
      leader.serve(origin, request);
    } else {
      context.note("drops a forwarded request: it does not lead");
    }
  }

  private void hold(Request request) {
    long holdNanos = node.rules().routing().holdNanos();
    if (holdNanos == 0) {
      context.clients().refuse(request);
    } else {
      dropExpired();
      awaitingLeader = awaitingLeader.plus(new Held(request, context.nowNanos() + holdNanos));
    }
  }

  private void dropExpired() {
    while (!awaitingLeader.isEmpty() && awaitingLeader.first().untilNanos() < context.nowNanos()) {
      awaitingLeader.take();
    }
  }

  void onLeaderKnown() {
    dropExpired();
    while (!awaitingLeader.isEmpty()) {
      onRequest(awaitingLeader.take().request());
    }
  }

  void onRelayed(Relayed relayed) {
    if (relayed.request().kind() == Request.Kind.READ) {
      context.clients().answer(relayed.request());
    } else {
      context.clients().acknowledge(relayed.log());
    }
  }

  void onReadIndex(ReadIndex readIndex) {
    awaitingCommit = awaitingCommit.plus(readIndex);
    onCommit();
  }

  void onCommit() {
    while (!awaitingCommit.isEmpty() && awaitingCommit.first().index() <= node.commitIndex()) {
      context.clients().answer(awaitingCommit.take().read());
    }
  }
}
