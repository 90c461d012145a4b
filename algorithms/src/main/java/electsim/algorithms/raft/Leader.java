package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.HeartbeatAnswer;
import electsim.core.api.AdminReply;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import electsim.core.model.AdminRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One term of office: the paper's rules for leaders. */
public final class Leader implements Reads.Owner {
  /** A write whose client waits at another node. */
  private record Forwarded(int origin, Log write) {}

  private RaftNode node;
  private Storage storage;
  private long term;
  private long openingIndex;
  private List<Replicator> followers;
  private @Nullable Replicator[] followersByIndex;
  private Reads reads;
  private Changes changes;
  private HandOver handOver;
  private Waiting<Forwarded> forwarded = Waiting.none();
  private List<Timer> timers = new ArrayList<>(2);
  private Appends appends = new Appends();
  private Log offered;
  private QuorumMark matched;
  private long durableIndex;
  private boolean syncing;
  private boolean retired;

  /** The node's log must end with the empty entry that opens its term. */
  Leader(RaftNode node) {
    this.node = node;
    this.storage = node.storage();
    this.term = node.election().term();
    this.openingIndex = storage.log().length();
    this.offered = storage.log().prefix(openingIndex - 1);
    this.followers = new ArrayList<>(node.membership().members().length);
    this.followersByIndex = new Replicator[node.cluster().size()];
    // Entries of earlier terms are never committed by counting their replicas (section 5.4.2).
    this.matched = new QuorumMark(node.membership(), openingIndex - 1);
    this.reads = new Reads(node.context(), node.membership(), this);
    this.changes = new Changes(this, node);
    this.handOver = new HandOver(this, node);
    addFollowers(node.membership());
    if (storage.hasUncommittedChange()) {
      addFollowers(storage.committedConfiguration().membership());
    }
  }

  private void addFollowers(Membership membership) {
    for (int id : membership.members()) {
      int index = node.cluster().indexOf(id);
      if (id != node.id() && followersByIndex[index] == null) {
        Replicator follower = node.transport().replicator(this, id);
        followersByIndex[index] = follower;
        followers.add(follower);
      }
    }
  }

  /** A change has been appended or committed. A member that goes is sent the log until both. */
  void onMembership() {
    Membership membership = node.membership();
    Membership committed = storage.committedConfiguration().membership();
    for (Replicator follower : List.copyOf(followers)) {
      int id = follower.follower();
      if (!membership.contains(id) && !committed.contains(id)) {
        follower.announceCommit();
        follower.stop();
        followers.remove(follower);
        followersByIndex[node.cluster().indexOf(id)] = null;
      }
    }
    int known = followers.size();
    addFollowers(membership);
    for (Replicator newcomer : followers.subList(known, followers.size())) {
      newcomer.active = true; // It has had no time to answer.
      newcomer.announceCommit();
    }
    matched = new QuorumMark(membership, Math.max(openingIndex - 1, node.commitIndex()));
    matched.raise(node.id(), durableIndex);
    followers.forEach(follower -> matched.raise(follower.follower(), follower.matchIndex));
    reads.recount(node.membership());
    if (matched.mark() > node.commitIndex()) {
      endsWithTerm(node.context().after(0, "recount", this::commitWhenFree));
    }
  }

  void takeOffice() {
    reads.confirm(node.id(), round());
    spreadLog();
  }

  /** Constructs a leader that every follower has caught up with. */
  void settle() {
    onLogExtended();
    reads.confirm(node.id(), round());
    for (Replicator follower : followers) {
      follower.matchIndex = openingIndex;
      matched.raise(follower.follower(), openingIndex);
      hear(follower, round());
      follower.settle();
    }
  }

  /** Takes up entries that appeared on the disk. A follower gets them when it next answers. */
  void onLogExtended() {
    offered = storage.log();
    durableIndex = offered.length();
    matched.raise(node.id(), durableIndex);
    commit();
  }

  void retire() {
    retired = true;
    timers.forEach(Timer::cancel);
    followers.forEach(Replicator::stop);
    reads.refuseAll();
    handOver.onRetired();
  }

  /** Serves a request that a client gave to the node {@code origin}. */
  void serve(int origin, Request request) {
    if (request.kind() == Request.Kind.READ) {
      reads.add(origin, request);
    } else if (!handOver.isUnderWay()) {
      storage.append(request);
      if (origin != node.id()) {
        forwarded = forwarded.plus(new Forwarded(origin, storage.log()));
      }
      spreadLog();
    } else if (origin == node.id()) {
      node.context().clients().refuse(request); // The successor must be able to catch up.
    }
  }

  void onAdminRequest(AdminRequest request, AdminReply reply) {
    if (request.kind() != AdminRequest.Kind.TRANSFER) {
      changes.onRequest(request, reply);
    } else if (request.target() == node.id()) {
      reply.done();
    } else {
      whenFree(() -> node.rules().operations().transfer(this, request.target(), reply));
    }
  }

  void appendChange(Membership membership) {
    long index = storage.log().length() + 1;
    storage.append(
        Request.of(new Configuration(membership, index, storage.latestConfiguration()), 0));
    node.onLogChanged();
    spreadLog();
  }

  /** Sends and syncs new entries. Those that arrive during one sync share the next. */
  private void spreadLog() {
    if (!node.rules().diskUse().syncsFirst() && !storage.isBlocking()) {
      offer(storage.log());
    }
    if (!syncing) {
      syncing = true;
      Log written = storage.log();
      storage.sync(() -> onDurable(written));
    }
  }

  private void offer(Log log) {
    if (log.length() > offered.length()) {
      offered = log;
      for (Replicator follower : followers) {
        follower.onOffer();
      }
    }
  }

  private void onDurable(Log written) {
    syncing = false;
    if (retired) {
      return;
    }
    offer(written);
    durableIndex = written.length();
    matched.raise(node.id(), durableIndex);
    commit();
    if (storage.log().length() > written.length()) {
      whenFree(this::spreadLog);
    }
  }

  /** Runs a task of the main loop in its turn, unless this term of office has ended by then. */
  @Override
  public void whenFree(Runnable task) {
    storage.whenFree(
        () -> {
          if (!retired) {
            task.run();
          }
        });
  }

  void onAccepted(int from, AppendAccepted accepted) {
    Replicator follower = follower(from);
    if (follower == null) {
      return;
    }
    boolean advanced = accepted.matchIndex() > follower.matchIndex;
    if (advanced) {
      follower.matchIndex = accepted.matchIndex();
    }
    follower.onAccepted(accepted);
    hear(follower, accepted.round());
    if (advanced) {
      handOver.onProgress(from);
      if (matched.raise(from, follower.matchIndex)) {
        commitWhenFree();
      }
    }
  }

  private void commitWhenFree() {
    if (storage.isFree() && !retired) {
      commit();
    } else {
      whenFree(this::commit);
    }
  }

  void onRejected(int from, AppendRejected rejected) {
    Replicator follower = follower(from);
    if (follower != null) {
      follower.onRejected(rejected);
      hear(follower, rejected.round());
    }
  }

  void onHeartbeatAnswer(int from, HeartbeatAnswer answer) {
    Replicator follower = follower(from);
    if (follower != null) {
      follower.onHeartbeatAnswered();
      hear(follower, answer.round());
    }
  }

  private void hear(Replicator follower, long round) {
    follower.heardNanos = node.context().nowNanos();
    follower.active = true;
    reads.confirm(follower.follower(), round);
  }

  /** Commits what a quorum holds, once that includes an entry of this term. */
  private void commit() {
    if (matched.mark() >= openingIndex) {
      node.commit(matched.mark());
    }
  }

  /** Tells those who wait for it that the commit index has moved. */
  void onCommit() {
    for (Replicator follower : followers) {
      follower.onCommit();
    }
    while (!forwarded.isEmpty() && forwarded.first().write().length() <= node.commitIndex()) {
      Forwarded next = forwarded.take();
      node.rules().routing().onCommitted(this, next.origin(), next.write());
    }
    reads.serve();
    changes.proceed();
  }

  /** The message that carries the entries between two prefixes of this log. */
  public AppendEntries append(Log previous, Log upTo) {
    return appends.of(term, previous, upTo, node.commitIndex(), round());
  }

  /** The most of this log that a follower which sent this rejection could share. */
  public Log lastPossibleMatch(AppendRejected rejected) {
    return storage.log().prefix(rejected.hintIndex()).upToTerm(rejected.hintTerm());
  }

  @Override
  public void sendHeartbeats() {
    followers.forEach(Replicator::sendHeartbeat);
  }

  @Override
  public void onConfirmed(int origin, Request read) {
    if (origin == node.id()) {
      node.context().clients().answer(read);
    } else {
      node.rules().routing().onConfirmed(this, origin, read);
    }
  }

  /** Sends every follower its routine heartbeat. */
  public void beat() {
    for (Replicator follower : followers) {
      follower.beat();
    }
  }

  /** Tells a follower of the commit index, ahead of its next heartbeat. */
  public void announceCommit(int id) {
    Replicator follower = follower(id);
    if (follower != null) {
      follower.announceCommit();
    }
  }

  /** Steps down unless a quorum has answered since the last check. */
  public void checkQuorum() {
    NodeSet heard = NodeSet.of(node.id());
    for (Replicator follower : followers) {
      if (follower.active) {
        heard.add(follower.follower());
      }
      follower.active = false;
    }
    if (!node.membership().isQuorum(heard)) {
      resign();
    }
  }

  /** How long it is since a quorum was last heard from. */
  public long silenceNanos() {
    var heard = new QuorumMark(node.membership(), 0);
    heard.raise(node.id(), Long.MAX_VALUE);
    for (Replicator follower : followers) {
      heard.raise(follower.follower(), Long.MAX_VALUE - follower.silenceNanos());
    }
    return Long.MAX_VALUE - heard.mark();
  }

  public void resign() {
    node.context().note("steps down: it has not heard from a quorum");
    node.election().stepDown();
  }

  public HandOver handOver() {
    return handOver;
  }

  /** Cancels a timer when this term of office ends. */
  public void endsWithTerm(Timer timer) {
    timers.add(timer);
  }

  /**
   * Runs an action once a period, for this term of office. Restart the timer to shift its phase.
   */
  public Timer every(long periodNanos, String name, Runnable action) {
    int place = timers.size();
    Timer timer =
        node.context()
            .timer(
                name,
                () -> {
                  timers.get(place).start(periodNanos);
                  action.run();
                });
    endsWithTerm(timer);
    timer.start(periodNanos);
    return timer;
  }

  public RaftNode node() {
    return node;
  }

  public long term() {
    return term;
  }

  /** The part of the log that may be sent to followers. */
  public Log offered() {
    return offered;
  }

  /** Whether the entry that opened this term is committed, and so all that came before it. */
  @Override
  public boolean hasCommittedInTerm() {
    return node.commitIndex() >= openingIndex;
  }

  /** Null for a node that is sent nothing. */
  public @Nullable Replicator follower(int id) {
    return followersByIndex[node.cluster().indexOf(id)];
  }

  /** The number that messages now carry, and that their answers bring back. */
  public long round() {
    return reads.round();
  }
}
