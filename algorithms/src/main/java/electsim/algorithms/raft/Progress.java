package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.core.api.Log;

/**
 * What a leader knows of one follower. Appends are pipelined until one is rejected. The leader then
 * probes, one append at a time, for where the logs agree. Any heartbeat is a probe too, so no lost
 * or overtaken message can stall a follower.
 */
final class Progress {
  private static final int MAX_APPENDS_IN_FLIGHT = 512;

  final int id;
  final boolean isVoter;
  long heardNanos;

  /** Whether it has answered since the last quorum check, which may have been this same instant. */
  boolean active;

  long sentEntriesNanos;
  long sentCommitIndex;

  /** The last write that it forwarded, whose client waits for it to learn of the commit. */
  long awaitedIndex;

  private Log sent;
  private long matchIndex;
  private boolean probing;
  private int appendsInFlight;

  Progress(int id, boolean isVoter, Log presumed, long nowNanos) {
    this.id = id;
    this.isVoter = isVoter;
    this.sent = presumed;
    this.heardNanos = nowNanos;
    this.sentEntriesNanos = Long.MIN_VALUE;
  }

  /** The leader's log before what the paper calls nextIndex. */
  Log sent() {
    return sent;
  }

  long matchIndex() {
    return matchIndex;
  }

  boolean isProbing() {
    return probing;
  }

  /** Whether there are entries to send, and room for them. */
  boolean lacks(Log log) {
    return sent.length() < log.length() && appendsInFlight < MAX_APPENDS_IN_FLIGHT;
  }

  void onSent(Log upTo) {
    if (!probing) {
      sent = upTo;
      appendsInFlight++;
    }
  }

  void onAccepted(AppendAccepted accepted, Log log) {
    matchIndex = Math.max(matchIndex, accepted.matchIndex());
    if (matchIndex >= sent.length()) {
      if (matchIndex > sent.length()) {
        sent = log.prefix(matchIndex);
      }
      probing = false;
      appendsInFlight = 0;
    } else {
      appendsInFlight = Math.max(0, appendsInFlight - accepted.appends());
    }
  }

  /** Steps back to the next point to try. False if the rejection is out of date. */
  boolean onRejected(AppendRejected rejected, Log log) {
    if (rejected.prevIndex() <= matchIndex || (probing && rejected.prevIndex() != sent.length())) {
      return false;
    }
    Log shared = lastPossibleMatch(log, rejected.hintIndex(), rejected.hintTerm());
    sent = shared.length() < matchIndex ? log.prefix(matchIndex) : shared;
    probing = true;
    appendsInFlight = 0;
    return true;
  }

  /** The most of a log that it could share with one that ends at this index and term. */
  static Log lastPossibleMatch(Log log, long index, long term) {
    Log prefix = log.prefix(index);
    while (prefix.lastTerm() > term) {
      prefix = prefix.prefix(prefix.length() - prefix.lengthInTerm());
    }
    return prefix;
  }
}
