package electsim.algorithms.zen;

import electsim.algorithms.elastic.Acks;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.zen.Messages.Commit;
import electsim.algorithms.zen.Messages.Publish;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The sending of one state to all members. In 2.4 they apply it on receipt, and it succeeds however
 * few answer. From 5.x on they apply it at a commit, which needs a quorum. Either way the master
 * waits for every member, up to {@code publish_timeout}.
 */
final class Publication {
  /** How it ended. */
  enum Outcome {
    /** A quorum has the state. */
    COMMITTED,
    /** Too few have it, which does not stop a master of version 2.4. */
    UNCOMMITTED,
    FAILED
  }

  private enum Phase {
    SENDING,
    APPLYING,
    FAILED
  }

  private final ZenNode node;
  private final ClusterState state;
  private final Acks acks;
  private final Consumer<Outcome> onEnd;
  private final Timer publishTimeout;
  private final Timer commitTimeout;
  private final List<Peer> awaitingCommit = new ArrayList<>();
  private Phase phase = Phase.SENDING;
  private int acksNeeded;
  private int eligibleUnheard;
  private int unfinished;
  private boolean ended;

  Publication(ZenNode node, ClusterState state, Acks acks, Consumer<Outcome> onEnd) {
    this.node = node;
    this.state = state;
    this.acks = acks;
    this.onEnd = onEnd;
    this.publishTimeout = node.context.timer("publish_timeout", this::endIfDone);
    this.commitTimeout = node.context.timer("commit_timeout", this::fail);
    this.acksNeeded = node.config.minimumMasterNodes() - 1;
    this.eligibleUnheard = state.eligibleMembers() - 1;
    this.unfinished = state.members().size() - 1;
  }

  void start() {
    acks.expect(state.members().size());
    for (Peer member : state.members()) {
      if (!member.equals(node.self)) {
        node.transport.call(
            member,
            call -> new Publish(call, node.self, state, acks.newBytes()),
            Transport.NO_TIMEOUT,
            reply -> onAnswer(member, reply.isOk()));
      }
    }
    publishTimeout.start(node.config.publishTimeoutNanos());
    commitTimeout.start(node.config.commitTimeoutNanos());
    advance();
  }

  private void onAnswer(Peer member, boolean accepted) {
    if (accepted && node.config.since5()) {
      awaitingCommit.add(member);
    } else {
      unfinished--;
      acks.onAnswer(
          !node.config.since5()); // Version 2.4 takes even a failure for an acknowledgement.
    }
    if (member.eligible()) {
      eligibleUnheard--;
      acksNeeded -= accepted ? 1 : 0;
    }
    advance();
  }

  private void advance() {
    if (phase == Phase.SENDING && (acksNeeded <= 0 || !node.config.since5())) {
      phase = Phase.APPLYING;
      commitTimeout.cancel();
    } else if (phase == Phase.SENDING && eligibleUnheard == 0) {
      fail();
    }
    if (phase == Phase.APPLYING) {
      awaitingCommit.forEach(this::commit);
      awaitingCommit.clear();
      endIfDone();
    }
  }

  private void commit(Peer member) {
    node.transport.call(
        member,
        call -> new Commit(call, node.self, state.version()),
        Transport.NO_TIMEOUT,
        reply -> {
          unfinished--;
          acks.onAnswer(reply.isOk());
          endIfDone();
        });
  }

  private void endIfDone() {
    if (phase == Phase.APPLYING && !ended && (unfinished == 0 || !publishTimeout.isRunning())) {
      ended = true;
      publishTimeout.cancel();
      onEnd.accept(acksNeeded <= 0 ? Outcome.COMMITTED : Outcome.UNCOMMITTED);
    }
  }

  private void fail() {
    phase = Phase.FAILED;
    publishTimeout.cancel();
    commitTimeout.cancel();
    onEnd.accept(Outcome.FAILED);
  }
}
