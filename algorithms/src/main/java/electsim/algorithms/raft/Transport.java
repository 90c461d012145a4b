package electsim.algorithms.raft;

import electsim.core.api.Message;

/** How one node's messages travel, and how it gets its log to each follower when it leads. */
public interface Transport {
  /** Makes a node's transport. The node is not yet whole: keep it, and use only its context. */
  @FunctionalInterface
  interface Policy {
    Transport create(RaftNode node);
  }

  /** The node is ready for messages. */
  default void open() {}

  /** Gets a message to a peer's {@link RaftNode#onMessage}, or loses it. */
  void send(int to, Message message);

  /** Makes what sends the log to one follower, when the node wins or that follower is added. */
  Replicator replicator(Leader leader, int follower);

  /** Whether a leader of a past term is told so. */
  default boolean answersOldLeaders() {
    return true;
  }
}
