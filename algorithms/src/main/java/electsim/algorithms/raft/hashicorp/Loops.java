package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Replicator;
import electsim.core.api.Log;
import electsim.core.api.Message;
import java.util.function.Consumer;

/**
 * The two loops that a leader runs for each follower. Neither knows of the other's failures or
 * successes, so a follower that returns hears a heartbeat long before it is sent what it missed.
 */
final class Loops extends Replicator {
  private final HeartbeatLoop heartbeats;
  private final AppendLoop appends;
  private boolean stopped;

  Loops(Leader leader, int follower, Rpc rpc) {
    super(leader, follower);
    this.heartbeats = new HeartbeatLoop(this, leader, rpc);
    this.appends = new AppendLoop(this, leader, rpc);
  }

  @Override
  protected void onOffer() {
    appends.trigger();
  }

  @Override
  protected void sendHeartbeat() {
    heartbeats.trigger();
  }

  @Override
  protected void announceCommit() {
    appends.trigger();
  }

  @Override
  protected void settle() {
    appends.settle();
    heartbeats.settle();
  }

  @Override
  protected void stop() {
    super.stop();
    stopped = true;
    heartbeats.stop();
    appends.stop();
  }

  /** Sends the leader's last snapshot, however old. It keeps no entries for the follower's sake. */
  Log sendLastSnapshot(Consumer<Boolean> whenOver) {
    Log snapshot = node.log().prefix(node.storage().snapshotIndex());
    forgetMatch();
    sendSnapshot(snapshot, whenOver);
    return snapshot;
  }

  /** Passes an answer to the leader, and tells whether the loops go on. */
  boolean deliver(Message answer) {
    if (!stopped) {
      node.onMessage(follower(), answer);
    }
    return !stopped;
  }

  boolean isStopped() {
    return stopped;
  }
}
