package electsim.algorithms.paxos;

import electsim.algorithms.paxos.PaxosMessage.AppendAccepted;
import electsim.algorithms.paxos.PaxosMessage.AppendRejected;
import electsim.core.api.Log;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Gets a leader's log to one follower, without waiting for answers. A rejection says where to go
 * back to, and any heartbeat draws one if an append was lost.
 */
final class Replicator {
  /** In the rejection of an earlier term's append, which says nothing about the log. */
  static final int NO_ATTEMPT = -1;

  private static final int MAX_APPENDS_IN_FLIGHT = 512;
  private static final long MAX_APPEND_BYTES = 1 << 20;

  private final Leader leader;
  private final PaxosNode node;
  private final int follower;

  /** The last index of each append that has not been acknowledged. */
  private final Deque<Long> inFlight = new ArrayDeque<>(0);

  /** The leader's log before what the paper calls nextIndex. */
  private Log sent;

  private int attempt;

  Replicator(Leader leader, PaxosNode node, int follower, Log committed) {
    this.leader = leader;
    this.node = node;
    this.follower = follower;
    this.sent = committed;
  }

  void sendHeartbeat() {
    node.context.send(follower, leader.append(sent, sent, attempt));
  }

  void sendEntries() {
    Log log = node.log();
    while (sent.length() < log.length() && inFlight.size() < MAX_APPENDS_IN_FLIGHT) {
      Log upTo = log.within(MAX_APPEND_BYTES, sent);
      node.context.send(follower, leader.append(sent, upTo, attempt));
      sent = upTo;
      inFlight.add(upTo.length());
    }
  }

  void onAccepted(AppendAccepted accepted) {
    while (!inFlight.isEmpty() && inFlight.element() <= accepted.matchIndex()) {
      inFlight.remove();
    }
    sendEntries();
  }

  /** Goes back once, for all the appends that were under way. */
  void onRejected(AppendRejected rejected) {
    if (rejected.attempt() == attempt) {
      attempt++;
      inFlight.clear();
      sent = node.log().prefix(rejected.knownIndex());
      sendEntries();
    }
  }
}
