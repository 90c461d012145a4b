package electsim.algorithms.raft;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.algorithms.raft.RaftRules.Routing;
import electsim.core.api.Context;
import electsim.core.api.Request;
import java.util.ArrayDeque;
import java.util.Deque;

/** Gets the requests that clients give to this node to the leader. */
final class Requests {
  private record Held(Request request, long untilNanos) {}

  private final Context context;
  private final RaftNode node;
  private final Deque<Held> awaitingLeader = new ArrayDeque<>();
  private final Deque<ReadIndex> awaitingCommit = new ArrayDeque<>();

  Requests(Context context, RaftNode node) {
    this.context = context;
    this.node = node;
  }

  void onRequest(Request request) {
    int leader = node.election().leader();
    if (node.leads()) {
      node.leader().serve(context.id(), request);
    } else if (leader == NOBODY) {
      hold(request);
    } else if (node.rules().routing() == Routing.REDIRECT) {
      context.clients().redirect(request, leader);
    } else {
      node.send(leader, new Forward(request));
    }
  }

  private void hold(Request request) {
    long holdNanos = node.rules().holdNanos();
    if (holdNanos == 0) {
      context.clients().refuse(request);
    } else {
      dropExpired();
      awaitingLeader.add(new Held(request, context.nowNanos() + holdNanos));
    }
  }

  private void dropExpired() {
    while (!awaitingLeader.isEmpty()
        && awaitingLeader.element().untilNanos() < context.nowNanos()) {
      awaitingLeader.remove();
    }
  }

  void onLeaderKnown() {
    dropExpired();
    while (!awaitingLeader.isEmpty()) {
      onRequest(awaitingLeader.remove().request());
    }
  }

  void onReadIndex(ReadIndex readIndex) {
    awaitingCommit.add(readIndex);
    onCommit();
  }

  void onCommit() {
    while (!awaitingCommit.isEmpty() && awaitingCommit.element().index() <= node.commitIndex()) {
      context.clients().answer(awaitingCommit.remove().read());
    }
  }
}
