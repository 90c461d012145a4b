package electsim.algorithms.zen;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Reply;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.elastic.Upkeep;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Message.Election;
import java.util.List;

/** Zen's requests and replies. A reply repeats its request's {@code call} number. */
final class Messages {
  private Messages() {}

  record Ping(long call, View view) implements Election {}

  /** The replier's cached views, and a fresh one of itself. */
  record PingReply(long call, List<View> views) implements Reply, Election {}

  record Join(long call, Peer joiner) implements Election {}

  record JoinReply(long call, Status status) implements Reply, Election {}

  record ValidateJoin(long call) implements Election {}

  record ValidateJoinReply(long call) implements Reply, Election {}

  record Publish(long call, Peer master, ClusterState state, long newBytes) implements Message {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + newBytes;
    }
  }

  record PublishReply(long call, Status status) implements Reply {}

  record Commit(long call, Peer master, long version) implements Message {}

  record CommitReply(long call, Status status) implements Reply {}

  record ListMetadata(long call) implements Message {}

  record ListMetadataReply(long call, Log metadata) implements Reply {}

  /** From a follower to its master. */
  record MasterPing(long call, Peer follower, Peer master) implements Upkeep {}

  record MasterPingReply(long call, Status status) implements Reply, Upkeep {}

  /** From a master to a member. */
  record MemberPing(long call, Peer master, Peer member, long version) implements Upkeep {}

  record MemberPingReply(long call, Status status) implements Reply, Upkeep {}

  record Leave(long call, Peer leaver) implements Message {}

  record LeaveReply(long call) implements Reply {}

  /** From one master to another: give up office. */
  record Rejoin(Peer rival) implements Message {}
}
