package electsim.algorithms.paxos;

import electsim.core.api.Context;
import electsim.core.api.Disk;

/** A server's persistent state, and its way to the disk. */
final class Storage {
  /** The commit index is stored along with the rest, and is never synced for its own sake. */
  record State(long term, AcceptedLog log, long commitIndex) {
    static final State BLANK = new State(0, AcceptedLog.EMPTY, 0);
  }

  private final Disk<State> disk;
  private final Runnable onDurable;
  private long term;
  private AcceptedLog log;
  private long commitIndex;
  private AcceptedLog durable;
  private boolean syncing;
  private boolean syncAgain;

  /** Runs {@code onDurable} each time that {@link #durable} has caught up with a change. */
  Storage(Context context, Runnable onDurable) {
    this.disk = context.disk(State.BLANK);
    this.onDurable = onDurable;
    State state = disk.read();
    this.term = state.term();
    this.log = state.log();
    this.commitIndex = state.commitIndex();
    this.durable = log;
  }

  long term() {
    return term;
  }

  AcceptedLog log() {
    return log;
  }

  AcceptedLog durable() {
    return durable;
  }

  long commitIndex() {
    return commitIndex;
  }

  void commit(long index) {
    commitIndex = index;
  }

  /** Enters a term. Nothing more is sent until that is durable. */
  void promise(long newTerm) {
    term = newTerm;
    disk.write(state());
    disk.sync();
  }

  /** Changes the log, and syncs in the background. Changes during one sync share the next. */
  void store(AcceptedLog newLog) {
    log = newLog;
    commitIndex = Math.min(commitIndex, log.length()); // It falls only once disks have been lost.
    if (syncing) {
      syncAgain = true;
    } else {
      sync();
    }
  }

  private void sync() {
    AcceptedLog written = log;
    syncing = true;
    syncAgain = false;
    disk.write(state());
    disk.sync(
        () -> {
          durable = written;
          syncing = false;
          if (syncAgain) {
            sync();
          }
          onDurable.run();
        });
  }

  /** Changes the log as if it had always been so. */
  void preload(AcceptedLog newLog) {
    log = newLog;
    durable = newLog;
    disk.preload(state());
  }

  private State state() {
    return new State(term, log, commitIndex);
  }
}
