package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.algorithms.raft.RaftMessage.TimeoutNow;
import electsim.algorithms.raft.election.Batcher;
import electsim.algorithms.raft.election.Election;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import org.jspecify.annotations.Nullable;

/** One Raft server. It holds the parts together, and is itself the follower's side of the log. */
final class RaftNode implements Node, Election.Owner {
  private final Context context;
  private final RaftRules rules;
  private final Timing timing;
  private final Storage storage;
  private final Election election;
  private final @Nullable Batcher batcher;
  private long commitIndex;
  private @Nullable Leader leader;
  private @Nullable Acknowledger acknowledger;
  private @Nullable AppendAccepted lastAnswer;
  private @Nullable Requests requests;

  RaftNode(Context context, RaftRules rules) {
    this.context = context;
    this.rules = rules;
    this.timing = rules.timing().create(context, this);
    this.storage = new Storage(context, rules.diskUse(), timing);
    this.election =
        new Election(context, rules.election(), timing, this, storage.term(), storage.votedFor());
    this.batcher =
        rules.switches().batching()
            ? new Batcher(context, rules.switches().batchWindowNanos(), context::send)
            : null;
  }

  void boot() {
    timing.boot();
  }

  /**
   * Takes this node's place under the leader of the term on its disk.
   *
   * @param graceNanos how long it may be until the first message is answered
   */
  void settle(int leaderId, long graceNanos) {
    election.settle(leaderId);
    commit(storage.log().length());
    if (leaderId == context.id()) {
      context.report().win(election.term());
      leader = new Leader(context, this);
      leader.settle(graceNanos);
      timing.settleAsLeader();
    } else {
      context.report().follow(leaderId, election.term());
      timing.settleAsFollower(graceNanos);
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    if (message instanceof AppendEntries append) {
      onAppendEntries(from, append);
    } else if (message instanceof AppendAccepted accepted) {
      if (election.observe(accepted.term()) && leader != null) {
        leader.onAccepted(from, accepted);
      }
    } else if (!election.onMessage(from, message)) {
      onOtherMessage(from, message);
    }
  }

  private void onOtherMessage(int from, Message message) {
    if (message instanceof AppendRejected rejected) {
      if (election.observe(rejected.term()) && leader != null) {
        leader.onRejected(from, rejected);
      }
    } else if (message instanceof Forward forward) {
      if (leader != null) {
        leader.serve(from, forward.request());
      } else {
        context.note("drops a forwarded request: it does not lead");
      }
    } else if (message instanceof ReadIndex readIndex) {
      requests().onReadIndex(readIndex);
    } else if (message instanceof TimeoutNow timeoutNow) {
      if (election.observe(timeoutNow.term()) && election.role() == Election.Role.FOLLOWER) {
        election.takeOver();
      }
    }
  }

  /** Refuses a leader of a past term, and entries that do not continue this log (section 5.3). */
  private void onAppendEntries(int from, AppendEntries append) {
    if (!election.follow(from, append.term())) {
      context.note("rejects the append: its term is over");
      if (rules.election().answersOldLeaders()) {
        send(from, new AppendRejected(election.term(), 0, 0, 0, 0));
      }
      return;
    }
    Log previous = append.previous();
    if (!holds(previous)) {
      context.note("rejects the append: it lacks the entry before it");
      Log hint = Progress.lastPossibleMatch(storage.log(), previous.length(), previous.lastTerm());
      send(
          from,
          new AppendRejected(
              append.term(), previous.length(), hint.length(), hint.lastTerm(), append.round()));
      return;
    }
    if (append.isHeartbeat()) {
      answerHeartbeat(from, append);
    } else {
      takeEntries(from, append);
    }
    long knownCommitted = Math.min(append.commitIndex(), append.log().length());
    if (knownCommitted > commitIndex) {
      commit(knownCommitted);
    }
  }

  /** Whether this log has an entry with the index and term of the other's last. */
  private boolean holds(Log other) {
    Log own = storage.log().prefix(other.length());
    return own.length() == other.length() && own.lastTerm() == other.lastTerm();
  }

  /** An idle follower gives the same answer every time. */
  private void answerHeartbeat(int from, AppendEntries heartbeat) {
    // Entries that are still being synced must not be claimed.
    long matchIndex = storage.isSyncing() ? 0 : heartbeat.previous().length();
    AppendAccepted answer = lastAnswer;
    if (answer == null
        || answer.term() != heartbeat.term()
        || answer.matchIndex() != matchIndex
        || answer.round() != heartbeat.round()) {
      answer = new AppendAccepted(heartbeat.term(), matchIndex, heartbeat.round(), 0);
      lastAnswer = answer;
    }
    send(from, answer);
  }

  private void takeEntries(int from, AppendEntries append) {
    Log log = storage.log();
    if (!holds(append.log())) { // An overtaken append must not cut off what a later one brought.
      long after = append.previous().length();
      log = log.prefix(after).appendFrom(append.log(), after);
      commitIndex = Math.min(commitIndex, log.length()); // Falls only under an unsafe quorum.
    }
    var accepted = new AppendAccepted(append.term(), append.log().length(), append.round(), 1);
    if (append.log().lastRequest() == null && !storage.isSyncing()) {
      // The empty entry that opens a term comes alone: there is no other answer to wait for.
      storage.promise(log);
      send(from, accepted);
    } else {
      storage.stage(log);
      acknowledger().owe(from, accepted);
    }
  }

  /** Commits and applies the log up to an index. */
  void commit(long index) {
    commitIndex = index;
    context.clients().applied(storage.log().prefix(index));
    if (requests != null) {
      requests.onCommit();
    }
  }

  @Override
  public void onRequest(Request request) {
    requests().onRequest(request);
  }

  @Override
  public void onShutdown(Runnable exit) {
    timing.onShutdown(exit);
  }

  @Override
  public void extendLog(int entries) {
    storage.preload(storage.log().appendEmpty(entries));
    if (leader != null) {
      leader.onLogExtended();
    }
  }

  @Override
  public Log log() {
    return storage.log();
  }

  @Override
  public String describe() {
    return election.describe() + ", log " + storage.log().length() + ", committed " + commitIndex;
  }

  @Override
  public long lastLogTerm() {
    return storage.log().lastTerm();
  }

  @Override
  public long lastLogIndex() {
    return storage.log().length();
  }

  @Override
  public void store(long term, int votedFor) {
    storage.promise(term, votedFor);
  }

  @Override
  public void send(int to, Message message) {
    storage.keepPromises();
    if (batcher == null) {
      context.send(to, message);
    } else if (message.isHeartbeat() || message instanceof Message.Election) {
      batcher.sendNow(to, message);
    } else {
      batcher.send(to, message);
    }
  }

  /** Opens the term with an empty entry, whose commit settles those before it (section 8). */
  @Override
  public void onWin() {
    context.report().win(election.term());
    storage.stage(storage.log().append(election.term(), null));
    leader = new Leader(context, this);
    leader.takeOffice();
    releaseHeldRequests();
  }

  @Override
  public void onFollow(int leaderId) {
    context.report().follow(leaderId, election.term());
    releaseHeldRequests();
  }

  @Override
  public void onLeaderLost() {
    context.report().unfollow();
    if (leader != null) {
      leader.retire();
      leader = null;
    }
  }

  private void releaseHeldRequests() {
    if (requests != null) {
      requests.onLeaderKnown();
    }
  }

  private Acknowledger acknowledger() {
    if (acknowledger == null) {
      acknowledger = new Acknowledger(this);
    }
    return acknowledger;
  }

  private Requests requests() {
    if (requests == null) {
      requests = new Requests(context, this);
    }
    return requests;
  }

  void campaign() {
    election.campaign();
  }

  boolean leads() {
    return leader != null;
  }

  /** This node's term of office, which it must have. */
  Leader leader() {
    if (leader == null) {
      throw new IllegalStateException("node " + context.id() + " does not lead");
    }
    return leader;
  }

  RaftRules rules() {
    return rules;
  }

  Election election() {
    return election;
  }

  Storage storage() {
    return storage;
  }

  long commitIndex() {
    return commitIndex;
  }
}
