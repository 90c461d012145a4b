package electsim.algorithms.raft;

import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;

/** What leaders and followers say to each other. */
public sealed interface RaftMessage extends Message {
  /**
   * Carries entries, or none as a heartbeat.
   *
   * @param previous the leader's log before those entries; a follower reads only its last term and
   *     index
   * @param log the leader's log up to the last of those entries
   * @param round comes back in the answer, which shows that the leader was still followed
   */
  record AppendEntries(long term, Log previous, Log log, long commitIndex, long round)
      implements RaftMessage {
    private static final int ENTRY_HEADER_BYTES = 16;

    public long entries() {
      return log.length() - previous.length();
    }

    @Override
    public boolean isHeartbeat() {
      return entries() == 0;
    }

    @Override
    public long sizeBytes() {
      return HEADER_BYTES + ENTRY_HEADER_BYTES * entries() + log.sizeBytes() - previous.sizeBytes();
    }

    @Override
    public String toString() {
      return "AppendEntries[term=%s, prevIndex=%s, prevTerm=%s, entries=%s, commitIndex=%s]"
          .formatted(term, previous.length(), previous.lastTerm(), entries(), commitIndex);
    }
  }

  /**
   * The follower's disk matches the leader's log up to an index.
   *
   * @param appends how many messages with entries this answers; 0 for a heartbeat
   */
  record AppendAccepted(long term, long matchIndex, long round, int appends)
      implements RaftMessage {
    /** One answer for this and a later one of the same term. */
    AppendAccepted and(AppendAccepted later) {
      return new AppendAccepted(
          term,
          Math.max(matchIndex, later.matchIndex),
          Math.max(round, later.round),
          appends + later.appends);
    }

    @Override
    public boolean isHeartbeat() {
      return appends == 0;
    }

    @Override
    public String toString() {
      return "AppendAccepted[term=%s, matchIndex=%s]".formatted(term, matchIndex);
    }
  }

  /**
   * The follower is in a later term, or lacks the entry at {@code prevIndex}. The hint names the
   * last of its entries that the leader could share.
   */
  record AppendRejected(long term, long prevIndex, long hintIndex, long hintTerm, long round)
      implements RaftMessage {
    /** The hint of a follower with an empty disk, which lacks even the data from before the log. */
    static final long BLANK = -1;

    public boolean isBlank() {
      return hintIndex == BLANK;
    }

    @Override
    public String toString() {
      return "AppendRejected[term=%s, prevIndex=%s, hintIndex=%s, hintTerm=%s]"
          .formatted(term, prevIndex, hintIndex, hintTerm);
    }
  }

  /**
   * A sign of life that checks no log, where a system has one beside the empty append.
   *
   * @param commitIndex committed, and no more than the follower has said that it holds
   */
  record Heartbeat(long term, long commitIndex, long round) implements RaftMessage {
    @Override
    public boolean isHeartbeat() {
      return true;
    }

    @Override
    public String toString() {
      return "Heartbeat[term=%s, commitIndex=%s]".formatted(term, commitIndex);
    }
  }

  /** The follower is in the heartbeat's term. */
  record HeartbeatAnswer(long term, long round) implements RaftMessage {
    @Override
    public boolean isHeartbeat() {
      return true;
    }

    @Override
    public String toString() {
      return "HeartbeatAnswer[term=%s]".formatted(term);
    }
  }

  /** One chunk of a snapshot of the state after this log. */
  record InstallSnapshot(
      long term, Log snapshot, Configuration configuration, long chunkBytes, boolean last)
      implements RaftMessage {
    @Override
    public boolean isHeartbeat() {
      return !last;
    }

    @Override
    public long sizeBytes() {
      return HEADER_BYTES + chunkBytes;
    }

    @Override
    public String toString() {
      return "InstallSnapshot[term=%s, lastIndex=%s, done=%s]"
          .formatted(term, snapshot.length(), last);
    }
  }

  /** The follower has a chunk. It answers the whole, once loaded, with {@link AppendAccepted}. */
  record ChunkReceived() implements RaftMessage {
    @Override
    public boolean isHeartbeat() {
      return true;
    }
  }

  /** A leader that is handing over tells its successor to stand. */
  record TimeoutNow(long term) implements RaftMessage, Message.Election {}

  /** A follower passes a client's request to the leader. */
  record Forward(Request request) implements RaftMessage {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + (request.kind() == Request.Kind.WRITE ? request.sizeBytes() : 0L);
    }
  }

  /**
   * The leader's own answer to a forwarded request.
   *
   * @param log what it had applied; a write is the last entry
   */
  record Relayed(Request request, Log log) implements RaftMessage {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + (request.kind() == Request.Kind.READ ? request.sizeBytes() : 0L);
    }

    @Override
    public String toString() {
      return "Relayed[%s]".formatted(request);
    }
  }

  /** A forwarded read may be answered once the log has been applied up to this index. */
  record ReadIndex(Request read, long index) implements RaftMessage {}
}
