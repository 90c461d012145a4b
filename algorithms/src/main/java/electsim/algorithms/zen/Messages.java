package electsim.algorithms.zen;

import electsim.core.api.Message;
import electsim.core.api.Message.Election;
import java.util.List;

/** Zen's requests and replies. A reply repeats its request's {@code call} number. */
final class Messages {
  private Messages() {}

  /** How a call ended. */
  enum Status {
    OK,
    /** Version 2.4 sends this too, but its receiver cannot tell it from any other refusal. */
    NOT_MASTER,
    REFUSED,
    TIMED_OUT,
    DISCONNECTED
  }

  /** The end of a call. */
  interface Reply extends Message {
    long call();

    default Status status() {
      return Status.OK;
    }
  }

  /** Fault detection's traffic. */
  interface Upkeep extends Message {
    @Override
    default boolean isHeartbeat() {
      return true;
    }
  }

  /** Stands in for a reply that did not come. */
  record NoReply(long call, Status status) implements Reply {}

  record Ping(long call, View view) implements Election {}

  /** The replier's cached views, and a fresh one of itself. */
  record PingReply(long call, List<View> views) implements Reply, Election {}

  record Join(long call, Peer joiner) implements Election {}

  record JoinReply(long call, Status status) implements Reply, Election {}

  record ValidateJoin(long call) implements Election {}

  record ValidateJoinReply(long call) implements Reply, Election {}

  record Publish(long call, Peer master, ClusterState state) implements Message {}

  record PublishReply(long call, Status status) implements Reply {}

  record Commit(long call, Peer master, long version) implements Message {}

  record CommitReply(long call, Status status) implements Reply {}

  /** From a follower to its master. */
  record MasterPing(long call, Peer follower, Peer master) implements Upkeep {}

  record MasterPingReply(long call, Status status) implements Reply, Upkeep {}

  /** From a master to a member. */
  record MemberPing(long call, Peer master, Peer member, long version) implements Upkeep {}

  record MemberPingReply(long call, Status status) implements Reply, Upkeep {}

  record Leave(long call, Peer leaver) implements Message {}

  record LeaveReply(long call) implements Reply {}

  /** From one master to another: give up office. */
  record Rejoin() implements Message {}
}
