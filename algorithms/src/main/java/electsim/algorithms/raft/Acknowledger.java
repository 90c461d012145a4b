package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import org.jspecify.annotations.Nullable;

/**
 * A follower's group commit: appends that arrive during one sync share the next, and one answer.
 */
final class Acknowledger {
  private record Answer(int leader, AppendAccepted accepted) {}

  private final RaftNode node;
  private @Nullable Answer owed;
  private boolean syncing;

  Acknowledger(RaftNode node) {
    this.node = node;
  }

  /** Answers an append once the log as it now stands is durable. */
  void owe(int leader, AppendAccepted accepted) {
    if (owed != null && owed.leader() == leader && owed.accepted().term() == accepted.term()) {
      owed = new Answer(leader, merge(owed.accepted(), accepted));
    } else {
      owed = new Answer(leader, accepted);
    }
    syncIfIdle();
  }

  private static AppendAccepted merge(AppendAccepted first, AppendAccepted second) {
    return new AppendAccepted(
        first.term(),
        Math.max(first.matchIndex(), second.matchIndex()),
        Math.max(first.round(), second.round()),
        first.appends() + second.appends());
  }

  private void syncIfIdle() {
    Answer answer = owed;
    if (answer != null && !syncing) {
      owed = null;
      syncing = true;
      node.storage().sync(() -> onDurable(answer));
    }
  }

  private void onDurable(Answer answer) {
    syncing = false;
    node.send(answer.leader(), answer.accepted());
    syncIfIdle();
  }
}
