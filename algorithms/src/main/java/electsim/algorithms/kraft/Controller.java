package electsim.algorithms.kraft;

import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The active controller, which has a thread of its own. It gathers its clients' writes and its
 * no-ops into batches for the leader, and answers reads from what is committed.
 */
final class Controller {
  private final KRaftNode node;
  private final Timer noOp;
  private final Timer linger;

  /** A no-op is null, as it is in a log. */
  private final List<@Nullable Request> batch = new ArrayList<>();

  private long batchBytes;

  Controller(KRaftNode node) {
    this.node = node;
    this.noOp = node.context.timer("no-op", this::writeNoOp);
    this.linger = node.context.timer("linger", node.thread::wakeUp);
  }

  /** Schedules the next no-op, which is written however busy the log is. */
  void activate() {
    if (node.config.noOpIntervalNanos() > 0) {
      noOp.start(node.config.noOpIntervalNanos());
    }
  }

  void writeNoOp() {
    if (node.config.noOpIntervalNanos() > 0) {
      activate();
      accumulate(null);
    }
  }

  void onRequest(Request request) {
    if (request.kind() == Request.Kind.READ) {
      node.context.clients().answer(request);
    } else {
      accumulate(request);
    }
  }

  private void accumulate(@Nullable Request write) {
    if (batch.isEmpty()) {
      linger.start(node.config.lingerNanos());
    }
    batch.add(write);
    batchBytes += write == null ? 0 : write.sizeBytes();
    if (hasBatchDue()) {
      node.thread.wakeUp();
    }
  }

  boolean hasBatchDue() {
    return !batch.isEmpty() && (!linger.isRunning() || batchBytes >= Config.MAX_BATCH_BYTES);
  }

  /** The log followed by the batch, which is then empty. */
  Log drainOnto(Log log) {
    Log longer = log;
    for (Request write : batch) {
      longer = longer.append(node.storage.epoch(), write);
    }
    batch.clear();
    batchBytes = 0;
    linger.cancel();
    return longer;
  }

  /** Fails every write that is not committed yet, although some may still be. */
  void renounce() {
    noOp.cancel();
    linger.cancel();
    node.context.clients().hangUp();
  }
}
