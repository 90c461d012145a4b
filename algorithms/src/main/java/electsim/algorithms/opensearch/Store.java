package electsim.algorithms.opensearch;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.model.Distribution;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A node's term and last accepted state, on its disk, and the lock that guards them.
 *
 * <p>An eligible node holds the lock until a change is durable. So a slow disk holds up everything
 * but the checks and the search for peers, which do not take it. A data node, whose answers count
 * for nothing, writes in the background.
 */
final class Store {
  private record Contents(long id, long term, ClusterState accepted) {}

  private final Context context;
  private final Disk<Contents> disk;
  private final Distribution stateStorage;
  private final Deque<Runnable> awaitingSync = new ArrayDeque<>();
  private final Deque<Runnable> awaitingLock = new ArrayDeque<>();
  private final boolean waits;
  private Contents contents;
  private int syncs;

  /**
   * Opens the disk. Members are not kept on it, so a process starts out knowing none.
   *
   * @param newId the node's id, if the disk is empty
   */
  Store(Context context, long newId, boolean eligible, Distribution stateStorage) {
    this.context = context;
    this.disk = context.disk(new Contents(newId, 0, ClusterState.BLANK));
    this.stateStorage = stateStorage;
    this.waits = eligible;
    Contents found = disk.read();
    this.contents =
        new Contents(found.id(), found.term(), found.accepted().with(ClusterState.BLANK.members()));
  }

  long id() {
    return contents.id();
  }

  long term() {
    return contents.term();
  }

  ClusterState accepted() {
    return contents.accepted();
  }

  void setTerm(long term) {
    write(new Contents(id(), term, accepted()), 0);
  }

  void accept(ClusterState state) {
    write(new Contents(id(), term(), state), waits ? stateStorage.sample(context.random()) : 0);
  }

  /** See {@link Disk#preload}. */
  void preload(ClusterState state) {
    contents = new Contents(id(), state.term(), state);
    disk.preload(contents);
  }

  /** Runs the action with the lock: at once, or when its turn comes. */
  void locked(Runnable action) {
    runOrAdd(action, awaitingLock);
  }

  /** Goes on, without letting go of the lock, once all that has been written is durable. */
  void whenDurable(Runnable action) {
    runOrAdd(action, awaitingSync);
  }

  /** Syncs beside the lock, as the check of the disk's health does. */
  void touch(Runnable whenSynced) {
    disk.sync(whenSynced);
  }

  private void runOrAdd(Runnable action, Deque<Runnable> queue) {
    if (syncs == 0) {
      action.run();
    } else {
      queue.add(action);
    }
  }

  private void write(Contents next, long workNanos) {
    contents = next;
    disk.write(next);
    if (!waits) {
      disk.sync(() -> {});
      return;
    }
    syncs++;
    if (workNanos == 0) {
      disk.sync(this::onSynced);
    } else {
      context.after(workNanos, "stateStorage", () -> disk.sync(this::onSynced));
    }
  }

  private void onSynced() {
    syncs--;
    while (syncs == 0 && !(awaitingSync.isEmpty() && awaitingLock.isEmpty())) {
      (awaitingSync.isEmpty() ? awaitingLock : awaitingSync).removeFirst().run();
    }
  }
}
