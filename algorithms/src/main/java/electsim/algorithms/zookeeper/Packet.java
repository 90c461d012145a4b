package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;
import java.util.List;

/**
 * What passes between a leader and a learner, in the order of a connection's life. A log in a
 * packet stands for its last zxid, and for those entries that the packet's size accounts for.
 */
interface Packet extends Message {
  /** A learner's first words: FOLLOWERINFO or OBSERVERINFO. */
  record LearnerInfo(long acceptedEpoch, boolean observer, Configuration active) implements Packet {
    @Override
    public String toString() {
      return "LearnerInfo[acceptedEpoch=" + acceptedEpoch + "]";
    }
  }

  record LeaderInfo(long epoch) implements Packet {}

  /**
   * The learner's history.
   *
   * @param promised false if it had accepted this epoch before, perhaps from another leader
   */
  record AckEpoch(boolean promised, long currentEpoch, Log log) implements Packet {
    @Override
    public String toString() {
      return "AckEpoch, current epoch " + currentEpoch + ", zxid " + Zxid.format(log);
    }
  }

  /** The learner lacks only some writes at the end of its log, or none. */
  record Diff(long writes) implements Packet {}

  /** The learner holds writes beyond the leader's last commit. */
  record Trunc(Log committed) implements Packet {
    @Override
    public String toString() {
      return "Trunc to " + Zxid.format(committed);
    }
  }

  /** A piece of the whole tree. */
  record Snap(long bytes, long bytesLeft) implements Packet {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + bytes;
    }
  }

  /** There is room for the next piece. It stands for TCP's flow control. */
  record SnapWindow() implements Packet {}

  /**
   * Ends the catching up, and brings the writes of a {@link Diff} and the open proposals.
   *
   * @param term in which the sender won, which may be later than the learner heard when it dialled
   */
  record NewLeader(long term, View view, Log committed, Log proposed, long dataBytes)
      implements Packet {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + dataBytes;
    }

    @Override
    public String toString() {
      return "NewLeader, committed to " + Zxid.format(committed);
    }
  }

  record AckNewLeader() implements Packet {}

  /** The leader serves, and has activated the last configuration that it had seen. */
  record UpToDate(Configuration active) implements Packet {
    @Override
    public String toString() {
      return "UpToDate[]";
    }
  }

  /** The packets that writes cause, which batching may hold back. */
  interface Traffic extends Packet {}

  /** A write that a client gave to a learner. */
  record Forward(Request write) implements Traffic {
    @Override
    public long sizeBytes() {
      return (long) HEADER_BYTES + write.sizeBytes();
    }
  }

  record Proposal(Log log, long dataBytes) implements Traffic {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + dataBytes;
    }

    @Override
    public String toString() {
      return "Proposal " + Zxid.format(log);
    }
  }

  /** Everything up to here is on the follower's disk. */
  record Ack(Log log) implements Traffic {
    @Override
    public String toString() {
      return "Ack " + Zxid.format(log);
    }
  }

  record Commit(Log log) implements Traffic {
    @Override
    public String toString() {
      return "Commit " + Zxid.format(log);
    }
  }

  /** A commit with its data, for an observer. */
  record Inform(Log log, long dataBytes) implements Traffic {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + dataBytes;
    }

    @Override
    public String toString() {
      return "Inform " + Zxid.format(log);
    }
  }

  /** Follows the commit of a configuration, and names who leads under it. */
  record Activate(Configuration configuration, int leader) implements Traffic {
    @Override
    public String toString() {
      return "Activate " + configuration + ", led by " + leader;
    }
  }

  record Ping() implements Packet {
    @Override
    public boolean isHeartbeat() {
      return true;
    }
  }

  /** A learner asks whether a client may resume its session. */
  record Revalidate(long session) implements Packet {}

  /** The session's timeout, or 0 if it has expired. */
  record Revalidated(long session, long timeoutNanos) implements Packet {}

  /** It names the sessions that the learner has heard from. */
  record PingReply(List<Long> sessions) implements Packet {
    @Override
    public String toString() {
      return sessions.isEmpty() ? "PingReply" : "PingReply for " + sessions.size() + " sessions";
    }

    @Override
    public boolean isHeartbeat() {
      return true;
    }
  }
}
