package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.core.api.Timer;
import java.util.List;

/**
 * Applies committed states, one at a time on a thread of its own, and keeps a connection to each of
 * their members. Clients see only what has been applied.
 */
final class Applier {
  private final Coordinator node;
  private final StateThread thread;
  private final Timer reconnect;
  private ClusterState applied = ClusterState.BLANK;

  Applier(Coordinator node) {
    this.node = node;
    this.thread = new StateThread(node.context, "applier");
    this.reconnect = node.context.timer("nodes.reconnect_interval", this::reconnect);
    awaitReconnect();
  }

  /** Whether this process has applied any state. */
  boolean hasState() {
    return applied.version() > 0;
  }

  /** Waits for the dials to newly listed members, but not for those to members that it has lost. */
  void apply(ClusterState state, Runnable then) {
    thread.submit(
        Priority.NORMAL,
        () -> {
          thread.block();
          dialLostMembers();
          List<Peer> added =
              state.members().stream().filter(peer -> !applied.members().contains(peer)).toList();
          Runnable finish =
              () -> {
                adopt(state);
                thread.unblock();
                then.run();
              };
          node.transport.connectAll(
              added,
              () ->
                  node.work(
                      node.config.overheads().stateApplication(), "stateApplication", finish));
        });
  }

  /** Makes a state the applied one, and hangs up on the members that are gone from it. */
  void adopt(ClusterState state) {
    Leader office = node.office();
    for (Peer member : applied.members()) {
      if (!state.members().contains(member) && (office == null || !office.isAdmitting(member))) {
        node.transport.disconnect(member);
      }
    }
    applied = state;
    node.context.clients().committed(state.metadata());
    node.onApplied(state);
  }

  void whenIdle(Runnable action) {
    thread.submit(Priority.NORMAL, action);
  }

  void dialLostMembers() {
    applied.members().forEach(member -> node.transport.connect(member, () -> {}));
  }

  private void reconnect() {
    node.transport.connectAll(applied.members().stream().toList(), this::awaitReconnect);
  }

  private void awaitReconnect() {
    reconnect.start(node.config.reconnectIntervalNanos());
  }
}
