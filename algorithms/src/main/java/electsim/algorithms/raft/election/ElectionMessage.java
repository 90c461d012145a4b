package electsim.algorithms.raft.election;

import electsim.core.api.Message;

/** What candidates and voters say to each other. */
public sealed interface ElectionMessage extends Message.Election {
  /** A request for a vote or a pre-vote. */
  sealed interface Candidacy extends ElectionMessage {
    /** The term that the sender wants to win. */
    long term();

    long lastLogTerm();

    long lastLogIndex();

    /** Whether the leader itself called for this election, so that no lease stands in its way. */
    default boolean handedOver() {
      return false;
    }
  }

  /** Asks for a vote. */
  record RequestVote(long term, long lastLogTerm, long lastLogIndex, boolean handedOver)
      implements Candidacy {
    @Override
    public String toString() {
      return "RequestVote[term=%s, %s%s]"
          .formatted(
              term, describeLog(lastLogTerm, lastLogIndex), handedOver ? ", handed over" : "");
    }
  }

  /** Grants or refuses a vote, in the voter's term. */
  record Vote(long term, boolean granted) implements ElectionMessage {}

  /** Asks whether the sender would get a vote in a term that it has not yet begun. */
  record RequestPreVote(long term, long lastLogTerm, long lastLogIndex) implements Candidacy {
    @Override
    public String toString() {
      return "RequestPreVote[term=%s, %s]".formatted(term, describeLog(lastLogTerm, lastLogIndex));
    }
  }

  /** A yes carries the term that was asked about, and a no the voter's own. */
  record PreVote(long term, boolean granted) implements ElectionMessage {}

  /** Above Zab the index is a zxid, with an epoch in its upper half. No Raft log is so long. */
  private static String describeLog(long lastTerm, long lastIndex) {
    return lastIndex >>> Integer.SIZE == 0
        ? "lastLogTerm=" + lastTerm + ", lastLogIndex=" + lastIndex
        : "epoch=" + lastTerm + ", zxid=0x" + Long.toHexString(lastIndex);
  }
}
