package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.model.Member;

/** A server's data directory: the transaction log, the two epoch files and the configuration. */
final class Store {
  /**
   * The files.
   *
   * @param acceptedEpoch the newest epoch promised to a leader
   * @param currentEpoch the newest epoch whose leader's history is in the log
   */
  record Files(Log log, long acceptedEpoch, long currentEpoch, Ballot ballot, View view) {}

  /** The term and vote of Raft's election. FastLeaderElection keeps nothing on disk. */
  record Ballot(long term, int votedFor) {
    static final Ballot NONE = new Ballot(0, Member.NOBODY);
  }

  private final Disk<Files> disk;
  private Files files;
  private int syncsPending;

  /** A blank disk holds only the configuration that the operator wrote. */
  Store(Context context, View written) {
    disk = context.disk(new Files(Log.EMPTY, 0, 0, Ballot.NONE, written));
    files = disk.read();
  }

  void extend(int entries) {
    Log log = files.log.appendEmpty(entries);
    files = new Files(log, files.acceptedEpoch, files.currentEpoch, files.ballot, files.view);
    disk.preload(files);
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
    write(new Files(log, files.acceptedEpoch, files.currentEpoch, files.ballot, files.view));
  }

  void acceptEpoch(long epoch, Runnable whenDurable) {
    write(new Files(files.log, epoch, files.currentEpoch, files.ballot, files.view));
    sync(whenDurable);
  }

  void joinEpoch(long epoch, Runnable whenDurable) {
    write(new Files(files.log, files.acceptedEpoch, epoch, files.ballot, files.view));
    sync(whenDurable);
  }

  View view() {
    return files.view;
  }

  /** The thread that writes other members waits for the disk, and so does all that it sends. */
  void writeView(View view) {
    boolean changed = !view.members().equals(files.view.members());
    write(new Files(files.log, files.acceptedEpoch, files.currentEpoch, files.ballot, view));
    if (changed) {
      disk.sync();
      sync(() -> {});
    }
  }

  Ballot ballot() {
    return files.ballot;
  }

  /** Nothing that the server sends from now on leaves before this is durable. */
  void cast(Ballot ballot) {
    write(new Files(files.log, files.acceptedEpoch, files.currentEpoch, ballot, files.view));
    disk.sync();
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
}
