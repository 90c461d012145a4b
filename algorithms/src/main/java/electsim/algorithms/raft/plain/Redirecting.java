package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Routing;
import electsim.core.api.Request;

/** A follower sends the client to the leader, or refuses it if it knows none (section 8). */
public record Redirecting() implements Routing {
  @Override
  public long holdNanos() {
    return 0;
  }

  @Override
  public void pass(RaftNode follower, Request request, int leader) {
    follower.context().clients().redirect(request, leader);
  }
}
