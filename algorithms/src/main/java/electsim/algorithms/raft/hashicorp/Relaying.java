package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftMessage.Relayed;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Routing;
import electsim.core.api.Log;
import electsim.core.api.Request;
import java.util.Objects;

/** A Consul server passes the leader's answer on to its client, however far behind it is itself. */
record Relaying(long holdNanos) implements Routing {
  @Override
  public void onCommitted(Leader leader, int origin, Log write) {
    leader.node().send(origin, new Relayed(Objects.requireNonNull(write.lastRequest()), write));
  }

  @Override
  public void onConfirmed(Leader leader, int origin, Request read) {
    RaftNode node = leader.node();
    node.send(origin, new Relayed(read, node.log().prefix(node.commitIndex())));
  }
}
