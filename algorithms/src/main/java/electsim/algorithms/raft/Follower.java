package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.Heartbeat;
import electsim.algorithms.raft.RaftMessage.HeartbeatAnswer;
import electsim.core.api.Log;
import org.jspecify.annotations.Nullable;

/** The receiver of AppendEntries. The numbered steps are those of the paper's figure 2. */
final class Follower {
  private record Answer(int leader, AppendAccepted accepted) {}

  private RaftNode node;
  private Storage storage;

  /** The answer to the appends that have arrived since the last sync began. */
  private @Nullable Answer owed;

  private boolean syncing;

  Follower(RaftNode node, Storage storage) {
    this.node = node;
    this.storage = storage;
  }

  void onAppendEntries(int leader, AppendEntries append) {
    // 1. Refuse a leader of a past term.
    if (!follows(leader, append.term())) {
      return;
    }
    // 2. Refuse entries that do not continue this log.
    if (storage.isBlank() || !storage.holds(append.previous())) {
      reject(leader, append);
      return;
    }
    // 3 and 4. Drop the entries that conflict with the new ones, and append those. An overtaken
    // append must not cut off what a later one brought.
    if (!append.isHeartbeat() && !storage.holds(append.log())) {
      storage.replaceAfter(append.previous().length(), append.log());
      node.onLogChanged();
    }
    // 5. Commit as far as the leader has, among the entries that are known to be the leader's.
    node.commit(Math.min(append.commitIndex(), append.log().length()));
    accept(leader, append);
  }

  void onHeartbeat(int leader, Heartbeat heartbeat) {
    if (!follows(leader, heartbeat.term())) {
      return;
    }
    if (heartbeat.commitIndex() > storage.log().length()) { // Its disk was wiped.
      node.context()
          .exit(
              "tocommit(%s) is out of range [lastIndex(%s)]"
                  .formatted(heartbeat.commitIndex(), storage.log().length()));
      return;
    }
    node.commit(heartbeat.commitIndex());
    node.send(leader, new HeartbeatAnswer(heartbeat.term(), heartbeat.round()));
  }

  private boolean follows(int leader, long term) {
    if (node.election().follow(leader, term)) {
      return true;
    }
    node.context().note("rejects the leader: its term is over");
    if (node.transport().answersOldLeaders()) {
      node.send(leader, new AppendRejected(node.election().term(), 0, 0, 0, 0));
    }
    return false;
  }

  private void reject(int leader, AppendEntries append) {
    node.context().note("rejects the append: it lacks the entry before it");
    Log previous = append.previous();
    Log hint = storage.log().prefix(previous.length()).upToTerm(previous.lastTerm());
    long hintIndex = storage.isBlank() ? AppendRejected.BLANK : hint.length();
    node.send(
        leader,
        new AppendRejected(
            append.term(), previous.length(), hintIndex, hint.lastTerm(), append.round()));
  }

  private void accept(int leader, AppendEntries append) {
    if (append.isHeartbeat()) {
      // Entries that are still being synced must not be claimed.
      long matchIndex = storage.isSyncing() ? 0 : append.previous().length();
      node.send(leader, new AppendAccepted(append.term(), matchIndex, append.round(), 0));
      return;
    }
    var accepted = new AppendAccepted(append.term(), append.log().length(), append.round(), 1);
    if (append.log().lastRequest() == null && !storage.isSyncing()) {
      // The empty entry that opens a term comes alone: there is no other answer to wait for.
      storage.promiseLog();
      node.send(leader, accepted);
    } else {
      answerOnceDurable(leader, accepted);
    }
  }

  /** Appends that arrive during one sync share the next, and one answer. */
  private void answerOnceDurable(int leader, AppendAccepted accepted) {
    if (owed != null && owed.leader() == leader && owed.accepted().term() == accepted.term()) {
      owed = new Answer(leader, owed.accepted().and(accepted));
    } else {
      owed = new Answer(leader, accepted);
    }
    syncIfIdle();
  }

  private void syncIfIdle() {
    Answer answer = owed;
    if (answer != null && !syncing) {
      owed = null;
      syncing = true;
      storage.sync(() -> onDurable(answer));
    }
  }

  private void onDurable(Answer answer) {
    syncing = false;
    node.send(answer.leader(), answer.accepted());
    storage.whenFree(this::syncIfIdle);
  }
}
