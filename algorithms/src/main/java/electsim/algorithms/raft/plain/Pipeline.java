package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Storage;
import electsim.core.api.Log;

/**
 * Sends appends without waiting for their answers, until one is rejected. It then probes, one
 * append at a time, for where the logs agree. Any heartbeat is a probe too, so no lost or overtaken
 * message can stall a follower.
 */
public class Pipeline extends Replicator {
  private static final int MAX_APPENDS_IN_FLIGHT = 512;
  private static final long MAX_APPEND_BYTES = 1 << 20;

  /** The leader's log before what the paper calls nextIndex. */
  private Log sent;

  private long sentCommitIndex;
  private boolean probing;
  private boolean sendingSnapshot;
  private int appendsInFlight;

  public Pipeline(Leader leader, int follower) {
    super(leader, follower);
    this.sent = leader.offered();
  }

  @Override
  protected void onOffer() {
    while (hasEntriesToSend() && !probing) {
      sendEntries();
    }
  }

  @Override
  protected void sendHeartbeat() {
    sendEmpty();
  }

  @Override
  protected void announceCommit() {
    if (sentCommitIndex < node.commitIndex() && !probing) {
      sendEmpty();
    }
  }

  @Override
  protected void onAccepted(AppendAccepted accepted) {
    if (matchIndex() > sent.length()) {
      sent = node.log().prefix(matchIndex());
    }
    if (matchIndex() == sent.length()) {
      probing = false;
      appendsInFlight = 0;
    } else {
      appendsInFlight = Math.max(0, appendsInFlight - accepted.appends());
    }
    onOffer();
  }

  /** Steps back to the next point to try, unless the rejection is out of date. */
  @Override
  protected void onRejected(AppendRejected rejected) {
    if (sendingSnapshot) {
      return;
    }
    if (rejected.isBlank()) {
      forgetMatch();
      probeAfterSnapshot();
    } else if (rejected.prevIndex() > matchIndex()
        && (!probing || rejected.prevIndex() == sent.length())) {
      Log shared = leader.lastPossibleMatch(rejected);
      if (Math.max(shared.length(), matchIndex()) < node.storage().compactedIndex()) {
        probeAfterSnapshot();
      } else {
        probeFrom(shared.length() < matchIndex() ? node.log().prefix(matchIndex()) : shared);
        sendEntries();
      }
    }
  }

  private void probeFrom(Log previous) {
    sent = previous;
    probing = true;
    appendsInFlight = 0;
  }

  /** Sends the present state, and keeps the entries after it for as long as that takes. */
  private void probeAfterSnapshot() {
    Storage storage = node.storage();
    long lastChangeIndex = storage.committedConfiguration().index();
    probeFrom(
        node.log()
            .prefix(
                Math.max(node.commitIndex(), Math.max(storage.snapshotIndex(), lastChangeIndex))));
    sendingSnapshot = true;
    sendSnapshot(sent, installed -> sendingSnapshot = false);
  }

  @Override
  protected void settle() {
    sent = leader.offered();
  }

  /** Whether the follower lacks entries, and there is room for them. */
  protected final boolean hasEntriesToSend() {
    return !sendingSnapshot
        && sent.length() < leader.offered().length()
        && appendsInFlight < MAX_APPENDS_IN_FLIGHT;
  }

  protected void sendEntries() {
    Log upTo = leader.offered().within(MAX_APPEND_BYTES, sent);
    send(upTo);
    if (!probing) {
      sent = upTo;
      appendsInFlight++;
    }
  }

  protected final void sendEmpty() {
    send(sent);
  }

  private void send(Log upTo) {
    sentCommitIndex = node.commitIndex();
    node.send(follower(), leader.append(sent, upTo));
  }
}
