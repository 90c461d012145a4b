package electsim.algorithms.paxos;

import electsim.algorithms.paxos.PaxosMessage.AppendAccepted;
import electsim.algorithms.paxos.PaxosMessage.AppendEntries;
import electsim.algorithms.paxos.PaxosMessage.AppendRejected;
import electsim.core.api.Log;

/** Takes the log of one term's leader. */
final class Follower {
  final int leader;

  private final PaxosNode node;
  private final Storage storage;
  private long round;

  Follower(PaxosNode node, int leader) {
    this.node = node;
    this.storage = node.storage;
    this.leader = leader;
  }

  void onAppendEntries(AppendEntries append) {
    round = Math.max(round, append.round());
    long known = knownIndex(append);
    if (append.previous().length() > known) {
      node.context.note("rejects the append: it lacks the entry before it");
      node.context.send(leader, new AppendRejected(append.term(), known, append.attempt(), round));
      return;
    }
    AcceptedLog log = storage.log();
    if (append.isHeartbeat() || append.upTo().length() <= log.lengthIn(append.term())) {
      answer(append.isHeartbeat());
    } else {
      Log start = log.values().prefix(known);
      if (append.upTo().length() > known) {
        start = start.appendFrom(append.upTo(), known);
      }
      storage.store(log.accept(append.term(), start, append.lastIndex()));
    }
    node.commit(Math.min(append.commitIndex(), append.upTo().length()));
  }

  /** How much of this log is certain to be the leader's too. */
  private long knownIndex(AppendEntries append) {
    AcceptedLog log = storage.log();
    AcceptedLog.Prefix inherited = append.inherited();
    long sharedBefore = Math.min(log.lengthIn(inherited.term()), inherited.length());
    return Math.max(storage.commitIndex(), Math.max(log.lengthIn(append.term()), sharedBefore));
  }

  /** Claims the entries of this term that are on the disk. */
  void answer(boolean toHeartbeat) {
    long term = storage.term();
    node.context.send(
        leader, new AppendAccepted(term, storage.durable().lengthIn(term), round, toHeartbeat));
  }
}
