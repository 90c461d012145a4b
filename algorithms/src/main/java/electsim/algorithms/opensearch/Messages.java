package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Reply;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.elastic.Upkeep;
import electsim.core.api.Message;
import electsim.core.api.Message.Election;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests and replies. A reply repeats its request's {@code call} number. */
final class Messages {
  private Messages() {}

  record PeersRequest(long call, Peer sender, List<Peer> found) implements Election {}

  record PeersReply(long call, @Nullable Peer leader, long term, List<Peer> found)
      implements Reply, Election {}

  record PreVote(long call, Peer candidate, long term) implements Election {}

  record PreVoteReply(long call, Status status, long term, Stamp accepted)
      implements Reply, Election {}

  /** Asks for a vote. The candidate is the sender, unless that is a leader who abdicates. */
  record StartJoin(long call, Peer candidate, long term) implements Election {}

  record StartJoinReply(long call, Status status) implements Reply, Election {}

  /** Asks to be a member. It carries the joiner's vote, if that went to the receiver. */
  record Join(long call, Peer joiner, long term, @Nullable Vote vote) implements Election {}

  record JoinReply(long call, Status status) implements Reply, Election {}

  record ValidateJoin(long call) implements Election {}

  record ValidateJoinReply(long call) implements Reply, Election {}

  record Publish(long call, Peer leader, ClusterState state, long newBytes) implements Message {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + newBytes;
    }
  }

  /** It encloses the sender's vote, if that went to this leader. */
  record PublishReply(long call, Status status, @Nullable Vote vote) implements Reply {}

  record Commit(long call, Peer leader, Stamp state) implements Message {}

  record CommitReply(long call, Status status) implements Reply {}

  record LeaderCheck(long call, Peer follower) implements Upkeep {}

  record LeaderCheckReply(long call, Status status) implements Reply, Upkeep {}

  record FollowerCheck(long call, Peer leader, long term) implements Upkeep {}

  record FollowerCheckReply(long call, Status status) implements Reply, Upkeep {}
}
