package electsim.algorithms.zookeeper;

import electsim.core.api.Log;
import java.util.function.Consumer;

/**
 * Logs proposals, like {@code SyncRequestProcessor}: a batch is what came during the last fsync.
 */
final class GroupCommit {
  private final Store store;
  private final boolean forceSync;
  private final Consumer<Log> onDurable;
  private boolean syncing;
  private boolean closed;

  GroupCommit(Server server, Consumer<Log> onDurable) {
    this.store = server.store();
    this.forceSync = server.config().forceSync();
    this.onDurable = onDurable;
  }

  /** Writes the entries by which this log is longer than the stored one. */
  void append(Log log) {
    store.writeLog(log);
    if (!forceSync) {
      onDurable.accept(log);
    } else if (!syncing) {
      sync();
    }
  }

  void close() {
    closed = true;
  }

  private void sync() {
    Log batch = store.log();
    syncing = true;
    store.sync(() -> onSynced(batch));
  }

  private void onSynced(Log batch) {
    syncing = false;
    if (closed) {
      return;
    }
    if (store.log().length() > batch.length()) {
      sync();
    }
    onDurable.accept(batch);
  }
}
