package electsim.algorithms.zookeeper;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;

/** A server's data directory: the transaction log and the two epoch files. */
final class Store {
  static final long SETTLED_EPOCH = 1;

  /**
   * The files.
   *
   * @param acceptedEpoch the newest epoch promised to a leader
   * @param currentEpoch the newest epoch whose leader's history is in the log
   */
  private record Files(Log log, long acceptedEpoch, long currentEpoch) {}

  private static final Files BLANK = new Files(Log.EMPTY, 0, 0);

  // An ensemble in use has written in its epoch, if only to open a session. That makes every new
  // vote better than the one that elected the old leader.
  private static final Files SETTLED =
      new Files(Log.EMPTY.append(SETTLED_EPOCH, null), SETTLED_EPOCH, SETTLED_EPOCH);

  private final Disk<Files> disk;
  private Files files;
  private int syncsPending;

  Store(Context context) {
    disk = context.disk(BLANK);
    files = disk.read();
  }

  void settle() {
    preload(SETTLED);
  }

  void extend(int entries) {
    Log log = files.log;
    for (int i = 0; i < entries; i++) {
      log = log.append(log.lastTerm(), null);
    }
    preload(new Files(log, files.acceptedEpoch, files.currentEpoch));
  }

  Log log() {
    return files.log;
  }

  long acceptedEpoch() {
    return files.acceptedEpoch;
  }

  long currentEpoch() {
    return files.currentEpoch;
  }

  /** What this server stands with: its last logged write counts, committed or not. */
  Vote voteFor(int id) {
    return new Vote(id, files.currentEpoch, Zxid.of(files.log));
  }

  /** Replaces the log, without a sync. */
  void writeLog(Log log) {
    write(new Files(log, files.acceptedEpoch, files.currentEpoch));
  }

  void acceptEpoch(long epoch, Runnable whenDurable) {
    write(new Files(files.log, epoch, files.currentEpoch));
    sync(whenDurable);
  }

  void joinEpoch(long epoch, Runnable whenDurable) {
    write(new Files(files.log, files.acceptedEpoch, epoch));
    sync(whenDurable);
  }

  void sync(Runnable whenDurable) {
    syncsPending++;
    disk.sync(
        () -> {
          syncsPending--;
          whenDurable.run();
        });
  }

  /** Runs the action once no write is on its way to the disk, which may be at once. */
  void flush(Runnable action) {
    if (syncsPending == 0) {
      action.run();
    } else {
      sync(action);
    }
  }

  private void write(Files changed) {
    files = changed;
    disk.write(changed);
  }

  private void preload(Files changed) {
    files = changed;
    disk.preload(changed);
  }
}
