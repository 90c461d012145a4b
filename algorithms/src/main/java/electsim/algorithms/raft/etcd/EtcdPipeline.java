package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.Heartbeat;
import electsim.algorithms.raft.plain.Pipeline;

/**
 * A heartbeat is a message of its own, which may overtake appends and checks nothing: its answer is
 * the cue to probe a follower that is behind. Every follower is told of every commit at once.
 */
final class EtcdPipeline extends Pipeline {
  EtcdPipeline(Leader leader, int follower) {
    super(leader, follower);
  }

  @Override
  protected void sendHeartbeat() {
    long commitIndex = Math.min(matchIndex(), node.commitIndex());
    node.send(follower(), new Heartbeat(leader.term(), commitIndex, leader.round()));
  }

  @Override
  protected void onHeartbeatAnswered() {
    if (hasEntriesToSend()) {
      sendEntries();
    } else if (matchIndex() < leader.offered().length()) {
      sendEmpty();
    }
  }

  /**
   * It never doubts what a follower has accepted, so its next heartbeat makes a wiped one panic.
   */
  @Override
  protected void onRejected(AppendRejected rejected) {
    if (!rejected.isBlank() || matchIndex() == 0) {
      super.onRejected(rejected);
    }
  }

  @Override
  protected void onCommit() {
    announceCommit();
  }
}
