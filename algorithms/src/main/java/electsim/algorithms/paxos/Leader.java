package electsim.algorithms.paxos;

import electsim.algorithms.paxos.PaxosMessage.AppendAccepted;
import electsim.algorithms.paxos.PaxosMessage.AppendEntries;
import electsim.algorithms.paxos.PaxosMessage.AppendRejected;
import electsim.algorithms.raft.QuorumMark;
import electsim.algorithms.raft.Reads;
import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One term of office. All that it has not committed it proposes in its own term, so unlike Raft's
 * leader it may count the replicas of any entry, and needs no empty one to open the term.
 */
final class Leader implements Reads.Owner {
  private final PaxosNode node;
  private final Storage storage;
  private final long term;
  private final AcceptedLog.Prefix inherited;
  private final long recoveredIndex;
  private final Map<Integer, Replicator> followers = new LinkedHashMap<>();
  private final QuorumMark matched;
  private final Reads reads;
  private final Timer heartbeat;

  /** Takes office with the entries of a majority's votes, its own among them. */
  Leader(PaxosNode node, List<AcceptedLog> votes) {
    this.node = node;
    this.storage = node.storage;
    this.term = storage.term();
    Log committed = node.log().prefix(storage.commitIndex());
    this.inherited = new AcceptedLog.Prefix(storage.log().latest().term(), committed.length());
    this.matched = new QuorumMark(node.cluster.membership(), committed.length());
    this.reads = new Reads(node.context, node.cluster.membership(), this);
    this.heartbeat = node.context.timer("heartbeat", this::beat);
    for (int id : node.cluster.ids()) {
      if (id != node.context.id()) {
        followers.put(id, new Replicator(this, node, id, committed));
      }
    }
    Log recovered = AcceptedLog.merge(committed, votes);
    this.recoveredIndex = recovered.length();
    if (storage.log().latest().term() < term) {
      storage.store(AcceptedLog.of(recovered, term));
    }
  }

  void takeOffice() {
    reads.confirm(node.context.id(), reads.round());
    beat();
    followers.values().forEach(Replicator::sendEntries);
  }

  /** Constructs a leader that every follower has answered. */
  void settle() {
    followers.keySet().forEach(id -> reads.confirm(id, reads.round()));
    takeOffice();
  }

  void retire() {
    heartbeat.cancel();
    reads.refuseAll();
  }

  private void beat() {
    heartbeat.start(node.heartbeatNanos());
    sendHeartbeats();
  }

  @Override
  public void sendHeartbeats() {
    followers.values().forEach(Replicator::sendHeartbeat);
  }

  /** A write goes to the followers while the leader syncs it. */
  void serve(Request request) {
    if (request.kind() == Request.Kind.READ) {
      reads.add(node.context.id(), request);
    } else {
      storage.store(AcceptedLog.of(node.log().append(0, request), term));
      followers.values().forEach(Replicator::sendEntries);
    }
  }

  void onDurable() {
    count(node.context.id(), storage.durable().lengthIn(term));
  }

  void onAccepted(int from, AppendAccepted accepted) {
    count(from, accepted.matchIndex());
    reads.confirm(from, accepted.round());
    follower(from).onAccepted(accepted);
  }

  void onRejected(int from, AppendRejected rejected) {
    reads.confirm(from, rejected.round());
    follower(from).onRejected(rejected);
  }

  private void count(int id, long matchIndex) {
    if (matched.raise(id, matchIndex)) {
      node.commit(matched.mark());
      reads.serve();
    }
  }

  /** Until what it took over is committed, a read could miss an acknowledged write. */
  @Override
  public boolean hasCommittedInTerm() {
    return storage.commitIndex() >= recoveredIndex;
  }

  @Override
  public void onConfirmed(int origin, Request read) {
    node.context.clients().answer(read);
  }

  /** The message that carries the entries between two prefixes of this log. */
  AppendEntries append(Log previous, Log upTo, int attempt) {
    return new AppendEntries(
        term,
        inherited,
        previous,
        upTo,
        storage.log().length(),
        storage.commitIndex(),
        attempt,
        reads.round());
  }

  private Replicator follower(int id) {
    return Objects.requireNonNull(followers.get(id));
  }
}
