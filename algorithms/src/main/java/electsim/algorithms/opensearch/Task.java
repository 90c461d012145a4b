package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.StateThread.Priority;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One kind of a leader's work, done in its turn on the master thread. It takes in all that is
 * waiting, and so is queued at most once.
 */
final class Task {
  private final Coordinator node;
  private final Leader leader;
  private final Priority priority;
  private final Function<ClusterState, @Nullable Change> body;
  private boolean queued;
  private boolean running;

  Task(
      Coordinator node,
      Leader leader,
      Priority priority,
      Function<ClusterState, @Nullable Change> body) {
    this.node = node;
    this.leader = leader;
    this.priority = priority;
    this.body = body;
  }

  boolean isPending() {
    return queued || running;
  }

  void submit() {
    if (!queued) {
      queued = true;
      node.masterThread.submit(priority, this::begin);
    }
  }

  private void begin() {
    node.masterThread.block();
    node.store.locked(this::compute);
  }

  private void compute() {
    queued = false;
    running = true;
    Change change = leader.isInOffice() ? body.apply(node.store.accepted()) : null;
    if (change == null) {
      end();
      return;
    }
    Overheads overheads = node.config.overheads();
    node.work(
        node.isEstablishedLeader() ? overheads.stateComputation() : overheads.firstState(),
        "state computed",
        () -> node.store.locked(() -> leader.publish(change, this::end)));
  }

  private void end() {
    running = false;
    node.masterThread.unblock();
  }
}
