package electsim.algorithms.kraft;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Log;
import electsim.core.api.Message;
import java.util.List;

/** KRaft's requests and their responses. A connection carries one request at a time. */
sealed interface Rpc extends Message {
  /** Why a request was refused. */
  enum ErrorCode {
    NONE,
    /** The asker's epoch is over. */
    FENCED_LEADER_EPOCH,
    /** The asker's epoch is ahead. */
    UNKNOWN_LEADER_EPOCH,
    NOT_LEADER_OR_FOLLOWER,
    /** The voter that was meant had another disk. */
    INVALID_VOTER_KEY
  }

  /** How a request went, with the epoch and the leader that the answering node knows. */
  record Status(ErrorCode error, long epoch, int leader) {
    @Override
    public String toString() {
      return (error == ErrorCode.NONE ? "" : error + ", ")
          + "epoch "
          + epoch
          + (leader == NOBODY ? "" : " of " + leader);
    }
  }

  /** A response of the raft thread, from which the asker may learn of an epoch or a leader. */
  sealed interface Response extends Rpc {
    Status status();
  }

  /**
   * Asks for a vote, or for a pre-vote.
   *
   * @param voterDirectory the disk that the asker takes the voter to have
   */
  record Vote(long epoch, boolean preVote, long lastEpoch, long endOffset, long voterDirectory)
      implements Rpc, Message.Election {
    @Override
    public String toString() {
      return "Vote[epoch=%s, preVote=%s, lastEpoch=%s, endOffset=%s]"
          .formatted(epoch, preVote, lastEpoch, endOffset);
    }
  }

  record VoteResponse(Status status, boolean granted) implements Response, Message.Election {}

  record BeginQuorumEpoch(long epoch) implements Rpc {}

  record BeginQuorumEpochResponse(Status status) implements Response {}

  /** A leader's resignation, with the other voters in the order in which they should stand. */
  record EndQuorumEpoch(long epoch, List<Integer> successors) implements Rpc, Message.Election {}

  record EndQuorumEpochResponse(Status status) implements Response, Message.Election {}

  /** Asks for the records after an offset, and so acknowledges those up to it. */
  record Fetch(
      long epoch, long lastEpoch, long offset, long highWatermark, long directory, long maxBytes)
      implements Rpc {
    @Override
    public boolean isHeartbeat() {
      return true;
    }

    @Override
    public String toString() {
      return "Fetch[epoch=%s, lastEpoch=%s, offset=%s, highWatermark=%s]"
          .formatted(epoch, lastEpoch, offset, highWatermark);
    }
  }

  /**
   * Answers a fetch.
   *
   * @param from the leader's log up to the offset of the fetch or, if that log is {@code
   *     diverging}, up to the end of the last epoch that the two may share
   * @param to that log followed by the records that are sent
   */
  record FetchResponse(Status status, boolean diverging, Log from, Log to, long highWatermark)
      implements Response {
    static FetchResponse refusal(Status status) {
      return new FetchResponse(status, false, Log.EMPTY, Log.EMPTY, 0);
    }

    long records() {
      return to.length() - from.length();
    }

    @Override
    public long sizeBytes() {
      return HEADER_BYTES + to.sizeBytes() - from.sizeBytes();
    }

    /** No-ops are upkeep, but the record that opens an epoch is not. */
    @Override
    public boolean isHeartbeat() {
      return !diverging && to.sizeBytes() == from.sizeBytes() && to.lastTerm() == from.lastTerm();
    }

    @Override
    public String toString() {
      if (status.error() != ErrorCode.NONE) {
        return "FetchResponse[" + status + "]";
      }
      return diverging
          ? "FetchResponse[%s, diverging after %s]".formatted(status, from)
          : "FetchResponse[%s, records=%s, highWatermark=%s]"
              .formatted(status, records(), highWatermark);
    }
  }

  /** Opens every connection. A leader also tries a new voter with it. */
  record ApiVersions() implements Rpc {}

  /** The directory stands for the one that an operator reads from a new voter's disk. */
  record ApiVersionsResponse(long directory) implements Rpc {
    @Override
    public String toString() {
      return "ApiVersionsResponse[]";
    }
  }

  /** An observing controller asks for a vote of its own. */
  record AddRaftVoter() implements Rpc {}

  /** An observing controller asks that the voter that had its id, and another disk, be removed. */
  record RemoveRaftVoter() implements Rpc {}

  record RaftVoterResponse(Status status) implements Response {}
}
