package electsim.core.trace;

import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.result.Violation;
import java.util.List;

/** One thing that happened. Times before zero belong to the settling of a stable start. */
public sealed interface TraceEvent {
  long atNanos();

  /** A packet left its node. Its later events carry the same {@code packet} number. */
  record Sent(long atNanos, long packet, int from, int to, Message message) implements TraceEvent {}

  /** A node is about to handle a packet. */
  record Delivered(long atNanos, long packet, int from, int to, Message message)
      implements TraceEvent {}

  /** A packet was lost, and TCP will send it again. */
  record Delayed(long atNanos, long packet, int from, int to, Message message, String reason)
      implements TraceEvent {}

  /** A packet will never be handled. */
  record Dropped(long atNanos, long packet, int from, int to, Message message, String reason)
      implements TraceEvent {}

  /** A node is about to handle one of its timers. */
  record TimerExpired(long atNanos, int node, String name) implements TraceEvent {}

  /** A remark by a node, or by its host about a connection. */
  record Noted(long atNanos, int node, String text) implements TraceEvent {}

  /**
   * A node's role, leader or description changed.
   *
   * @param leader whom it follows, or {@link electsim.core.model.Member#NOBODY}
   * @param state in the protocol's own words
   */
  record StateChanged(long atNanos, int node, Role role, int leader, String state)
      implements TraceEvent {}

  /** A fault began. {@code occurrence} numbers it within the trial. */
  record FaultBegan(
      long atNanos, int occurrence, String type, List<Integer> nodes, String description)
      implements TraceEvent {}

  /** A fault ended. */
  record FaultEnded(long atNanos, int occurrence, String description) implements TraceEvent {}

  /** A fault found nothing to hit. */
  record FaultSkipped(long atNanos, String type) implements TraceEvent {}

  /**
   * Something happened in one node's turn in a step of the procedure.
   *
   * @param step counts from 1
   * @param node {@link electsim.core.model.Member#NOBODY} if the step has none, as a wait
   * @param action such as "restart 3"
   * @param remark why it was refused or is stuck, or what went amiss; often empty
   */
  record StepEvent(long atNanos, Phase phase, int step, int node, String action, String remark)
      implements TraceEvent {
    /** A turn begins, may be refused for one reason after another, and ends or is stuck. */
    public enum Phase {
      BEGAN,
      REFUSED,
      ENDED,
      STUCK
    }
  }

  /** The serving leaders changed. None is an outage, and more than one is split brain. */
  record ServingChanged(long atNanos, List<Integer> leaders) implements TraceEvent {}

  /** The serving leader's voters or observers changed. A trial begins with those of its setup. */
  record MembershipChanged(long atNanos, Membership membership) implements TraceEvent {}

  /** An invariant was broken. Split brain shows in {@link ServingChanged} instead. */
  record Violated(long atNanos, Violation violation, String description) implements TraceEvent {}
}
