package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.core.api.Log;

/**
 * Gets a leader's log to one follower. The leader keeps the paper's matchIndex here. A subclass
 * keeps nextIndex, and decides what to send and when.
 */
public abstract class Replicator {
  protected final Leader leader;
  protected final RaftNode node;
  private final int follower;
  long matchIndex;
  long heardNanos;

  /** Whether it has answered since the last quorum check, which may have been this same instant. */
  boolean active;

  protected Replicator(Leader leader, int follower) {
    this.leader = leader;
    this.node = leader.node();
    this.follower = follower;
    this.heardNanos = node.context().nowNanos();
  }

  public final int follower() {
    return follower;
  }

  /** How much of the leader's log is known to be on the follower's disk. */
  public final long matchIndex() {
    return matchIndex;
  }

  /** {@link Leader#offered} has grown. */
  protected abstract void onOffer();

  /** Asks at once whether the follower still follows. */
  protected abstract void sendHeartbeat();

  /** Tells the follower of the commit index soon, unless it has been told. */
  protected abstract void announceCommit();

  /** The follower has accepted an append, which {@link #matchIndex} already reflects. */
  protected abstract void onAccepted(AppendAccepted accepted);

  protected abstract void onRejected(AppendRejected rejected);

  /** It is time for a routine heartbeat. */
  public void beat() {
    sendHeartbeat();
  }

  /** The commit index has moved. */
  protected void onCommit() {}

  /** The message that carries the entries between two prefixes of the leader's log. */
  protected final AppendEntries append(Log previous, Log upTo) {
    return new AppendEntries(leader.term(), previous, upTo, node.commitIndex(), leader.round());
  }

  /** The most of the leader's log that a follower which sent this rejection could share. */
  protected final Log lastPossibleMatch(AppendRejected rejected) {
    return Follower.lastPossibleMatch(node.log(), rejected.hintIndex(), rejected.hintTerm());
  }
}
