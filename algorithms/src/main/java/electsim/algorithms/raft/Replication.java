package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftRules.Routing;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import org.jspecify.annotations.Nullable;

/** Sends a leader's AppendEntries: entries, heartbeats and news of commits. */
final class Replication {
  private static final long MAX_APPEND_BYTES = 1 << 20;

  private final Context context;
  private final RaftNode node;
  private final Cluster cluster;
  private final Progress[] followers;
  private Log offered;
  private long round = 1;
  private @Nullable AppendEntries latest;

  /** Presumes that every follower holds the inherited log. */
  Replication(Context context, RaftNode node, Log inherited) {
    this.context = context;
    this.node = node;
    this.cluster = node.rules().cluster();
    this.offered = inherited;
    this.followers = new Progress[cluster.size() - 1];
    long nowNanos = context.nowNanos();
    int next = 0;
    for (int id : cluster.ids()) {
      if (id != context.id()) {
        followers[next++] = new Progress(id, cluster.isVoter(id), inherited, nowNanos);
      }
    }
  }

  Progress[] followers() {
    return followers;
  }

  Progress follower(int id) {
    return followers[cluster.indexOf(id) - (id > context.id() ? 1 : 0)];
  }

  /** The number that messages now carry, and that their answers bring back. */
  long round() {
    return round;
  }

  /** Asks every follower afresh whether it still follows. */
  void beginRound() {
    round++;
    for (Progress follower : followers) {
      sendHeartbeat(follower);
    }
  }

  /** Replicates this much of the leader's log. */
  void offer(Log log) {
    offered = log;
    for (Progress follower : followers) {
      catchUp(follower);
    }
  }

  /** As {@link #offer}, but each follower gets the entries only when it next answers. */
  void offerLater(Log log) {
    offered = log;
  }

  void catchUp(Progress follower) {
    while (follower.lacks(offered) && !follower.isProbing()) {
      sendEntries(follower);
    }
  }

  void heartbeat() {
    if (node.rules().switches().acceleratedHeartbeat()) {
      acceleratedHeartbeat();
      return;
    }
    for (Progress follower : followers) {
      sendHeartbeat(follower);
    }
  }

  /** Entries sent lately stand in for the heartbeat, and entries still owed ride on it. */
  private void acceleratedHeartbeat() {
    long latelyNanos = context.nowNanos() - node.rules().timing().heartbeatNanos() / 2;
    for (Progress follower : followers) {
      if (follower.sentEntriesNanos > latelyNanos) {
        continue;
      }
      if (follower.lacks(offered)) {
        sendEntries(follower);
      } else {
        sendHeartbeat(follower);
      }
    }
  }

  /** Tells those who should not wait for the next heartbeat that the commit index has moved. */
  void announceCommit() {
    boolean toAll = node.rules().routing() == Routing.FORWARD_AND_ANNOUNCE;
    for (Progress follower : followers) {
      if (toAll || follower.awaitedIndex > follower.sentCommitIndex) {
        announceCommit(follower);
      }
    }
  }

  void announceCommit(Progress follower) {
    if (follower.sentCommitIndex < node.commitIndex() && !follower.isProbing()) {
      sendHeartbeat(follower);
    }
  }

  void sendHeartbeat(Progress follower) {
    send(follower, follower.sent());
  }

  void sendEntries(Progress follower) {
    Log previous = follower.sent();
    Log upTo = offered;
    while (upTo.sizeBytes() - previous.sizeBytes() > MAX_APPEND_BYTES
        && upTo.length() > previous.length() + 1) {
      upTo = upTo.prefix((previous.length() + upTo.length()) / 2);
    }
    send(follower, upTo);
    follower.onSent(upTo);
    follower.sentEntriesNanos = context.nowNanos();
  }

  /** Followers that are in step all get the same message object. */
  private void send(Progress follower, Log upTo) {
    long commitIndex = node.commitIndex();
    AppendEntries message = latest;
    if (message == null
        || message.previous().length() != follower.sent().length()
        || message.log().length() != upTo.length()
        || message.commitIndex() != commitIndex
        || message.round() != round) {
      message =
          new AppendEntries(node.election().term(), follower.sent(), upTo, commitIndex, round);
      latest = message;
    }
    follower.sentCommitIndex = commitIndex;
    node.send(follower.id, message);
  }
}
