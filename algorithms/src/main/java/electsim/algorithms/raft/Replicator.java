package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.core.api.Log;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets a leader's log to one follower. The leader keeps the paper's matchIndex here. A subclass
 * keeps nextIndex, and decides what to send and when.
 */
public abstract class Replicator {
  protected Leader leader;
  protected RaftNode node;
  private int follower;
  private @Nullable SnapshotSender snapshot;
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
  protected void onAccepted(AppendAccepted accepted) {}

  /** The follower has rejected an append, because it lacks the entry before it. */
  protected void onRejected(AppendRejected rejected) {}

  /** The follower has answered a heartbeat that carried no check of its log. */
  protected void onHeartbeatAnswered() {}

  /** It is time for a routine heartbeat. */
  public void beat() {
    sendHeartbeat();
  }

  /** The commit index has moved. */
  protected void onCommit() {}

  /** Takes up a follower that has long had the whole log, for a stable start. */
  protected abstract void settle();

  /** The term of office is over, or the follower is no longer a member. */
  protected void stop() {
    if (snapshot != null) {
      snapshot.stop();
    }
  }

  /** How long it is since the follower last answered. */
  public final long silenceNanos() {
    return node.context().nowNanos() - heardNanos;
  }

  /** The follower has lost its disk, and with it all that it had accepted. */
  protected final void forgetMatch() {
    matchIndex = 0;
  }

  /** Sends a snapshot of this committed log, and tells whether the follower installed it. */
  protected final void sendSnapshot(Log upTo, Consumer<Boolean> whenOver) {
    snapshot = new SnapshotSender(leader, follower, upTo, whenOver);
  }
}
