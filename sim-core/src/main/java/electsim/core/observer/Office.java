package electsim.core.observer;

import electsim.core.api.NodeSet;
import org.jspecify.annotations.Nullable;

/** One node's claim to lead, from its win until it gives up or dies. */
final class Office {
  // None is final: on ARM, a constructor that sets a final field ends with a memory barrier.
  Belief holder;
  long term;
  long wonNanos;
  long electionMessagesAtWin;
  long rounds;

  /** The nodes that follow it, are running and can reach it. */
  NodeSet backers = new NodeSet();

  boolean ready;
  boolean serving;
  boolean hasServed;

  /** Since when all have followed it, if they did so before it served. */
  long agreedNanos = Long.MAX_VALUE;

  /** The next claim in the order of their wins. */
  @Nullable Office next;

  Office(Belief holder, long term, long wonNanos, long electionMessagesAtWin, long rounds) {
    this.holder = holder;
    this.term = term;
    this.wonNanos = wonNanos;
    this.electionMessagesAtWin = electionMessagesAtWin;
    this.rounds = rounds;
  }

  boolean hasQuorum() {
    return holder.membership.isQuorum(backers);
  }
}
