package electsim.algorithms.paxos;

import electsim.core.api.Log;
import electsim.core.api.Message;

/** What servers say to each other. Each message carries its sender's term. */
sealed interface PaxosMessage extends Message {
  /** The bytes of an entry, beside its data. */
  int ENTRY_HEADER_BYTES = 16;

  long term();

  /** The size of a message that carries the entries between two prefixes of a log. */
  private static long carrying(Log previous, Log upTo) {
    return HEADER_BYTES
        + ENTRY_HEADER_BYTES * (upTo.length() - previous.length())
        + upTo.sizeBytes()
        - previous.sizeBytes();
  }

  /** Phase 1a, or "prepare". */
  record RequestVote(long term, long commitIndex) implements PaxosMessage, Message.Election {}

  /** Phase 1b, or "promise". It carries the voter's entries after the candidate's commit index. */
  record Vote(long term, AcceptedLog log, long afterIndex)
      implements PaxosMessage, Message.Election {
    @Override
    public long sizeBytes() {
      return carrying(log.values().prefix(afterIndex), log.values());
    }

    @Override
    public String toString() {
      return "Vote[term=%s, entries=%s]".formatted(term, Math.max(0, log.length() - afterIndex));
    }
  }

  /** The candidate's term is over. */
  record VoteRefused(long term) implements PaxosMessage, Message.Election {}

  /**
   * Phase 2a, or "accept". With no entries it is a heartbeat.
   *
   * @param inherited what the leader knew to be committed when it won, and from which term's leader
   * @param previous the leader's log before the entries
   * @param upTo the leader's log up to the last of them
   * @param lastIndex the length of the leader's whole log
   * @param attempt how often the leader has stepped back for this follower
   * @param round comes back in the answer, which shows that the leader was still followed
   */
  record AppendEntries(
      long term,
      AcceptedLog.Prefix inherited,
      Log previous,
      Log upTo,
      long lastIndex,
      long commitIndex,
      int attempt,
      long round)
      implements PaxosMessage {
    @Override
    public boolean isHeartbeat() {
      return upTo.length() == previous.length();
    }

    @Override
    public long sizeBytes() {
      return carrying(previous, upTo);
    }

    @Override
    public String toString() {
      return "AppendEntries[term=%s, prevIndex=%s, entries=%s, commitIndex=%s]"
          .formatted(term, previous.length(), upTo.length() - previous.length(), commitIndex);
    }
  }

  /** Phase 2b, or "accepted": the follower's disk has the entries of this term up to an index. */
  record AppendAccepted(long term, long matchIndex, long round, boolean isHeartbeat)
      implements PaxosMessage {
    @Override
    public String toString() {
      return "AppendAccepted[term=%s, matchIndex=%s]".formatted(term, matchIndex);
    }
  }

  /** The follower is in a later term, or can vouch for the leader's log only up to an index. */
  record AppendRejected(long term, long knownIndex, int attempt, long round)
      implements PaxosMessage {
    @Override
    public String toString() {
      return "AppendRejected[term=%s, knownIndex=%s]".formatted(term, knownIndex);
    }
  }
}
