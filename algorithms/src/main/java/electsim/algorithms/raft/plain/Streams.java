package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Transport;
import electsim.core.api.Context;
import electsim.core.api.Message;

/** One-way messages on the standing connections between peers, and a {@link Pipeline} on each. */
public final class Streams implements Transport {
  private Context context;

  public Streams(Context context) {
    this.context = context;
  }

  @Override
  public void send(int to, Message message) {
    context.send(to, message);
  }

  @Override
  public Replicator replicator(Leader leader, int follower) {
    return new Pipeline(leader, follower);
  }
}
