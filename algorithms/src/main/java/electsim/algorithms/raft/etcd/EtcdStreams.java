package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Transport;
import electsim.algorithms.raft.plain.Pipeline;
import electsim.core.api.Context;
import electsim.core.api.Message;

/** Plain Raft's transport, but that a leader tells every follower of every commit at once. */
record EtcdStreams(Context context, boolean answersOldLeaders) implements Transport {
  @Override
  public void send(int to, Message message) {
    context.send(to, message);
  }

  @Override
  public Replicator replicator(Leader leader, int follower) {
    return new Pipeline(leader, follower) {
      @Override
      protected void onCommit() {
        announceCommit();
      }
    };
  }
}
