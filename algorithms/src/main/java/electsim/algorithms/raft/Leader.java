package electsim.algorithms.raft;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.algorithms.raft.RaftMessage.TimeoutNow;
import electsim.algorithms.raft.RaftRules.DiskUse;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Request;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One term of office: it commits writes, confirms reads and watches its quorum. */
final class Leader {
  /** A read is safe once a quorum has answered a round that began after it arrived. */
  private record Read(int origin, Request request, long round) {}

  private final Context context;
  private final RaftNode node;
  private final Cluster cluster;
  private final Storage storage;
  private final int ownIndex;
  private final long noOpIndex;
  private final Replication replication;
  private final QuorumMark matched;
  private final QuorumMark confirmed;
  private @Nullable Deque<Read> reads;
  private int successor = NOBODY;
  private boolean syncing;
  private boolean retired;

  /** The node's log must end with the empty entry that opens its term. */
  Leader(Context context, RaftNode node) {
    this.context = context;
    this.node = node;
    this.cluster = node.rules().cluster();
    this.storage = node.storage();
    this.ownIndex = cluster.indexOf(context.id());
    this.noOpIndex = storage.log().length();
    this.replication = new Replication(context, node, storage.log().prefix(noOpIndex - 1));
    int quorum = node.rules().election().quorum();
    // Entries of earlier terms are never committed by counting their replicas (section 5.4.2).
    this.matched = new QuorumMark(cluster.size(), quorum, noOpIndex - 1);
    this.confirmed = new QuorumMark(cluster.size(), quorum, 0);
  }

  void takeOffice() {
    confirm(ownIndex, replication.round());
    spreadLog();
  }

  /** Constructs a leader that every follower has caught up with, and answers within the grace. */
  void settle(long graceNanos) {
    Log log = storage.log();
    var accepted = new AppendAccepted(node.election().term(), log.length(), 1, 0);
    confirm(ownIndex, accepted.round());
    matched.raise(ownIndex, log.length());
    for (Progress follower : replication.followers()) {
      onAccepted(follower.id, accepted);
      follower.heardNanos += graceNanos + 1;
    }
    replication.offerLater(log);
  }

  /** Takes up entries that appeared on the disk, and leaves the followers' logs uneven for now. */
  void onLogExtended() {
    matched.raise(ownIndex, storage.log().length());
    commit();
    replication.offerLater(storage.log());
  }

  void retire() {
    retired = true;
    if (reads != null) {
      for (Read read : reads) {
        if (read.origin() == context.id()) {
          context.clients().refuse(read.request());
        }
      }
    }
  }

  void heartbeat() {
    replication.heartbeat();
  }

  void heartbeat(int follower) {
    replication.sendHeartbeat(replication.follower(follower));
  }

  /** Serves a request that a client gave to the node {@code origin}. */
  void serve(int origin, Request request) {
    if (request.kind() == Request.Kind.READ) {
      if (reads == null) {
        reads = new ArrayDeque<>();
      }
      reads.add(new Read(origin, request, replication.round() + 1));
      serveReads();
    } else if (successor == NOBODY) {
      storage.stage(storage.log().append(node.election().term(), request));
      if (origin != context.id()) {
        replication.follower(origin).awaitedIndex = storage.log().length();
      }
      spreadLog();
    } else if (origin == context.id()) {
      context.clients().refuse(request); // The successor must be able to catch up.
    }
  }

  /** Writes that arrive during one sync share the next. */
  private void spreadLog() {
    DiskUse diskUse = node.rules().diskUse();
    if (diskUse == DiskUse.PARALLEL || (diskUse == DiskUse.BLOCKING && !syncing)) {
      replication.offer(storage.log());
    }
    if (!syncing) {
      syncing = true;
      Log written = storage.log();
      storage.sync(() -> onDurable(written));
    }
  }

  private void onDurable(Log written) {
    syncing = false;
    if (retired) {
      return;
    }
    if (node.rules().diskUse() == DiskUse.WRITE_FIRST) {
      replication.offer(written);
    }
    matched.raise(ownIndex, written.length());
    commit();
    if (storage.log().length() > written.length()) {
      spreadLog();
    }
  }

  void onAccepted(int from, AppendAccepted accepted) {
    Progress follower = replication.follower(from);
    long oldMatchIndex = follower.matchIndex();
    follower.onAccepted(accepted, storage.log());
    hear(follower, accepted.round());
    replication.catchUp(follower);
    if (follower.isVoter && follower.matchIndex() > oldMatchIndex) {
      if (matched.raise(cluster.indexOf(from), follower.matchIndex()) && !storage.isBlocking()) {
        commit();
      }
      urgeIfSuccessor(follower);
    }
  }

  void onRejected(int from, AppendRejected rejected) {
    Progress follower = replication.follower(from);
    if (follower.onRejected(rejected, storage.log())) {
      replication.sendEntries(follower);
    }
    hear(follower, rejected.round());
  }

  private void hear(Progress follower, long round) {
    follower.heardNanos = context.nowNanos();
    follower.active = true;
    if (follower.isVoter && round > confirmed.mark()) {
      confirm(cluster.indexOf(follower.id), round);
    }
  }

  /** The first round that a quorum answers acknowledges the term itself. */
  private void confirm(int nodeIndex, long round) {
    boolean wasReady = confirmed.mark() > 0;
    if (confirmed.raise(nodeIndex, round)) {
      if (!wasReady) {
        context.report().ready();
      }
      serveReads();
    }
  }

  private void commit() {
    if (matched.mark() >= noOpIndex && matched.mark() > node.commitIndex()) {
      node.commit(matched.mark());
      replication.announceCommit();
      serveReads();
    }
  }

  /** Until its own entry is committed, a leader does not know how much of its log is. */
  private void serveReads() {
    if (reads == null || node.commitIndex() < noOpIndex) {
      return;
    }
    while (!reads.isEmpty() && reads.element().round() <= confirmed.mark()) {
      Read read = reads.remove();
      if (read.origin() == context.id()) {
        context.clients().answer(read.request());
      } else {
        replication.announceCommit(replication.follower(read.origin()));
        node.send(read.origin(), new ReadIndex(read.request(), node.commitIndex()));
      }
    }
    if (!reads.isEmpty() && confirmed.mark() == replication.round()) {
      replication.beginRound();
      confirm(ownIndex, replication.round());
    }
  }

  /** Resigns unless a quorum has been heard from since the last check. */
  void checkQuorum() {
    int heard = 1;
    for (Progress follower : replication.followers()) {
      heard += follower.isVoter && follower.active ? 1 : 0;
      follower.active = follower.heardNanos > context.nowNanos(); // A stable start's grace.
    }
    if (heard < node.rules().election().quorum()) {
      resign();
    }
  }

  /** The latest time since which a quorum has been heard from. */
  long heardQuorumNanos() {
    int othersNeeded = node.rules().election().quorum() - 1;
    if (othersNeeded == 0) {
      return context.nowNanos();
    }
    long[] heardNanos = new long[cluster.voters().length - 1];
    int next = 0;
    for (Progress follower : replication.followers()) {
      if (follower.isVoter) {
        heardNanos[next++] = follower.heardNanos;
      }
    }
    Arrays.sort(heardNanos);
    return heardNanos[heardNanos.length - othersNeeded];
  }

  void resign() {
    context.note("steps down: it has not heard from a quorum");
    node.election().stepDown();
  }

  /** Begins to hand office to the connected voter with the most of the log, and names it. */
  int handOver() {
    Progress[] followers = replication.followers();
    int first = context.random().nextInt(followers.length);
    Progress best = null;
    for (int i = 0; i < followers.length; i++) {
      Progress follower = followers[(first + i) % followers.length];
      if (follower.isVoter
          && context.isConnected(follower.id)
          && (best == null || follower.matchIndex() > best.matchIndex())) {
        best = follower;
      }
    }
    if (best != null) {
      successor = best.id;
      urgeIfSuccessor(best);
    }
    return successor;
  }

  void abandonHandOver() {
    successor = NOBODY;
  }

  private void urgeIfSuccessor(Progress follower) {
    if (follower.id == successor && follower.matchIndex() == storage.log().length()) {
      node.send(successor, new TimeoutNow(node.election().term()));
    }
  }
}
