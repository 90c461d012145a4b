package electsim.core.api;

import electsim.core.model.AdminRequest;

/**
 * One process: a state machine with no I/O of its own. The engine calls it one event at a time, and
 * discards it when the process dies. Only its {@link Disk} survives that.
 */
public interface Node {
  /** Handles a message that a node sent with {@link Context#send}. */
  void onMessage(int from, Message message);

  /**
   * Its state in the protocol's own words, for traces: "follower of 3, term 7". Put the role first
   * and separate the parts with commas, since a narrow replay drops parts from the end.
   */
  String describe();

  /** Handles a client's request, as {@link Clients} lays out. Unanswered requests time out. */
  default void onRequest(Request request) {}

  /**
   * Its whole log, committed or not. A protocol that takes writes must give it: the observer looks
   * there for the acknowledged writes that a leader should have.
   */
  default Log log() {
    return Log.EMPTY;
  }

  /**
   * Handles an operator's request, of a kind in {@link Protocol#adminRequests}. It comes to the
   * node that leads, and may come again after it has taken effect: that is then simply done.
   */
  default void onAdminRequest(AdminRequest request, AdminReply reply) {
    reply.refuse("not supported");
  }

  /**
   * Whether it leads and is changing its members or voters of its own accord. An operator takes the
   * cluster for healthy only once that is over.
   */
  default boolean isReorganising() {
    return false;
  }

  /** Begins a clean stop. The node runs on, to hand over, until it calls {@code exit}. */
  default void onShutdown(Runnable exit) {
    exit.run();
  }

  /**
   * Serves a scenario with {@code "logs": "uneven"}. It is called at time zero, and adds this many
   * empty entries, durable but not committed, in the term of the last one. Each follower gets a
   * different number, and a leader the highest.
   */
  default void extendLog(int entries) {}
}
