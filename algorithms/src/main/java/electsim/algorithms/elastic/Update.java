package electsim.algorithms.elastic;

import electsim.algorithms.elastic.Writes.Pending;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.List;
import java.util.function.Consumer;

/**
 * The writes that share one publication. They succeed only as the real response says {@code
 * "acknowledged": true}: when every member has applied them, within the request's timeout.
 * Otherwise they may well have taken effect, but their clients have no promise of that.
 */
public final class Update implements Acks {
  /** The default of a request's {@code timeout}. */
  private static final long ACK_TIMEOUT_NANOS = Time.seconds(30);

  private final List<Pending> writes;
  private final Log before;
  private final Log after;
  private final Consumer<Pending> retry;
  private final Timer timeout;
  private int unanswered;
  private boolean allApplied = true;
  private boolean ended;

  Update(Context context, List<Pending> writes, Log before, long term, Consumer<Pending> retry) {
    Log log = before;
    for (Pending pending : writes) {
      log = log.append(term, pending.write());
    }
    this.writes = writes;
    this.before = before;
    this.after = log;
    this.retry = retry;
    this.timeout = context.timer("ack timeout", this::refuse);
  }

  /** The metadata with these writes in it. */
  public Log metadata() {
    return after;
  }

  @Override
  public long newBytes() {
    return after.sizeBytes() - before.sizeBytes();
  }

  @Override
  public void expect(int members) {
    unanswered = members;
    timeout.start(ACK_TIMEOUT_NANOS);
  }

  @Override
  public void onAnswer(boolean applied) {
    allApplied &= applied;
    if (--unanswered > 0) {
      return;
    }
    if (allApplied) {
      acknowledge();
    } else {
      refuse();
    }
  }

  @Override
  public void onFailedToCommit() {
    if (end()) {
      writes.forEach(retry);
    }
  }

  private void acknowledge() {
    if (end()) {
      List<Log> entries = after.entriesAfter(before.length());
      for (int i = 0; i < writes.size(); i++) {
        writes.get(i).answer().accept(entries.get(i));
      }
    }
  }

  private void refuse() {
    if (end()) {
      writes.forEach(pending -> pending.answer().accept(null));
    }
  }

  /** Tells whether this is the first outcome, which is the one that counts. */
  private boolean end() {
    boolean first = !ended;
    ended = true;
    timeout.cancel();
    return first;
  }
}
