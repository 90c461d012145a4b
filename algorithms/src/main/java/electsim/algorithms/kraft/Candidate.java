package electsim.algorithms.kraft;

import electsim.core.api.Timer;
import org.jspecify.annotations.Nullable;

/** Has raised the epoch and voted for itself. */
final class Candidate extends Nominee {
  private @Nullable Timer backoff;

  Candidate(KRaftNode node, int candidacies) {
    super(node, candidacies);
  }

  @Override
  void poll() {
    Features features = node.config.features();
    if (hasWon()) {
      node.becomeLeader();
    } else if (backoff != null) {
      if (!backoff.isRunning() && !node.isStopping()) {
        node.seekOffice(candidacies + 1);
      }
    } else if (node.hasTimedOut() && features.hasPreVote()) {
      node.seekOffice(candidacies + 1);
    } else if (node.hasTimedOut() || (hasLost() && features.backsOffWhenRefused())) {
      long pauseNanos = node.config.drawBackoffNanos(candidacies, node.context.random());
      backoff = node.context.after(pauseNanos, "election back-off", node.thread::wakeUp);
    } else if (!hasLost()) {
      canvass(false);
    }
  }

  @Override
  boolean grants(int candidate, boolean preVote) {
    return preVote;
  }

  @Override
  void close() {
    if (backoff != null) {
      backoff.cancel();
    }
  }

  @Override
  String describe() {
    return backoff == null ? "candidate" : "candidate, backing off";
  }
}
