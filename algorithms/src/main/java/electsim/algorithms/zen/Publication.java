package electsim.algorithms.zen;

import electsim.algorithms.zen.Messages.Commit;
import electsim.algorithms.zen.Messages.Publish;
import electsim.algorithms.zen.Messages.Status;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.List;

/**
 * The sending of one state to all members. In 2.4 they apply it on receipt, and it succeeds however
 * few answer. From 5.x on they apply it at a commit, which needs a quorum. Either way the master
 * waits for every member, up to {@code publish_timeout}.
 */
final class Publication {
  private enum Phase {
    UNCOMMITTED,
    COMMITTED,
    FAILED
  }

  private final ZenNode node;
  private final ClusterState state;
  private final Runnable onPublished;
  private final Runnable onFailed;
  private final Timer publishTimeout;
  private final Timer commitTimeout;
  private final List<Peer> awaitingCommit = new ArrayList<>();
  private Phase phase = Phase.UNCOMMITTED;
  private long acksNeeded;
  private long eligibleUnheard;
  private int unfinished;
  private boolean ended;

  Publication(ZenNode node, ClusterState state, Runnable onPublished, Runnable onFailed) {
    this.node = node;
    this.state = state;
    this.onPublished = onPublished;
    this.onFailed = onFailed;
    this.publishTimeout = node.context.timer("publish_timeout", this::endIfDone);
    this.commitTimeout = node.context.timer("commit_timeout", this::fail);
    this.acksNeeded = node.config.since5() ? node.config.minimumMasterNodes() - 1 : 0;
    this.eligibleUnheard = state.eligibleMembers() - 1;
    this.unfinished = state.members().size() - 1;
  }

  void start() {
    for (Peer member : state.members()) {
      if (!member.equals(node.self)) {
        node.transport.call(
            member,
            call -> new Publish(call, node.self, state),
            Transport.NO_TIMEOUT,
            reply -> onAnswer(member, reply.status() == Status.OK));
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
    }
    if (member.eligible()) {
      eligibleUnheard--;
      acksNeeded -= accepted ? 1 : 0;
    }
    advance();
  }

  private void advance() {
    if (phase == Phase.UNCOMMITTED && acksNeeded <= 0) {
      phase = Phase.COMMITTED;
      commitTimeout.cancel();
    } else if (phase == Phase.UNCOMMITTED && eligibleUnheard == 0) {
      fail();
    }
    if (phase == Phase.COMMITTED) {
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
          endIfDone();
        });
  }

  private void endIfDone() {
    if (phase == Phase.COMMITTED && !ended && (unfinished == 0 || !publishTimeout.isRunning())) {
      ended = true;
      publishTimeout.cancel();
      onPublished.run();
    }
  }

  private void fail() {
    phase = Phase.FAILED;
    publishTimeout.cancel();
    commitTimeout.cancel();
    onFailed.run();
  }
}
