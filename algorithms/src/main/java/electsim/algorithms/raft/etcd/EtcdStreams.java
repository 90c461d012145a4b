package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Transport;
import electsim.core.api.Context;
import electsim.core.api.Message;

/** One-way messages on the standing connections between members. */
record EtcdStreams(Context context, boolean answersOldLeaders) implements Transport {
  @Override
  public void send(int to, Message message) {
    context.send(to, message);
  }

  @Override
  public Replicator replicator(Leader leader, int follower) {
    return new EtcdPipeline(leader, follower);
  }
}
