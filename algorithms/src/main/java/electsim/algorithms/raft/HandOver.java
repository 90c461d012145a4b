package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.TimeoutNow;
import electsim.core.api.AdminReply;
import electsim.core.api.Timer;
import org.jspecify.annotations.Nullable;

/**
 * Leadership transfer (section 3.10 of the dissertation). The leader takes no more writes, and
 * tells its successor to stand once that has the whole log.
 */
public final class HandOver {
  public static final String TIMED_OUT = "leadership transfer timeout";

  private record Attempt(int successor, AdminReply reply) {}

  private Leader leader;
  private RaftNode node;
  private @Nullable Attempt attempt;
  private @Nullable Timer timeout;

  HandOver(Leader leader, RaftNode node) {
    this.leader = leader;
    this.node = node;
  }

  /**
   * Begins, in place of any hand-over to another node. The reply is done when the leader loses
   * office, and refused if the attempt is abandoned first.
   */
  public void begin(int successor, AdminReply reply) {
    boolean repeated = attempt != null && attempt.successor() == successor;
    attempt = new Attempt(successor, reply);
    if (!repeated) {
      node.timing().onHandOver(leader);
      onProgress(successor);
    }
  }

  public boolean isUnderWay() {
    return attempt != null;
  }

  /** Takes writes again. */
  public void abandon(String reason) {
    Attempt abandoned = attempt;
    attempt = null;
    cancelTimeout();
    if (abandoned != null) {
      node.context().note("abandons the hand-over: " + reason);
      abandoned.reply().refuse(reason);
    }
  }

  /** Abandons the present attempt after so long, unless it has ended by then. */
  public void abandonAfter(long delayNanos) {
    cancelTimeout();
    timeout = node.context().after(delayNanos, "hand-over timeout", () -> abandon(TIMED_OUT));
  }

  private void cancelTimeout() {
    if (timeout != null) {
      timeout.cancel();
    }
  }

  /** A follower holds more of the log. */
  void onProgress(int id) {
    if (attempt == null || attempt.successor() != id) {
      return;
    }
    Replicator follower = leader.follower(id);
    if (follower != null && follower.matchIndex() == node.log().length()) {
      node.send(id, new TimeoutNow(leader.term()));
    }
  }

  void onRetired() {
    cancelTimeout();
    if (attempt != null) {
      attempt.reply().done();
    }
  }
}
