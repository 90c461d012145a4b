package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftRules.DiskUse;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.model.Member;

/** A node's persistent state, and its way to the disk. */
final class Storage {
  /** What survives a restart. */
  record State(long term, int votedFor, Log log) {
    static final State BLANK = new State(0, Member.NOBODY, Log.EMPTY);
  }

  private final Disk<State> disk;
  private final boolean blocks;
  private final Timing timing;
  private long term;
  private int votedFor;
  private Log log;
  private boolean hasPromises;
  private int syncsUnderWay;

  Storage(Context context, DiskUse diskUse, Timing timing) {
    this.disk = context.disk(State.BLANK);
    this.blocks = diskUse == DiskUse.BLOCKING;
    this.timing = timing;
    State state = disk.read();
    this.term = state.term();
    this.votedFor = state.votedFor();
    this.log = state.log();
  }

  long term() {
    return term;
  }

  int votedFor() {
    return votedFor;
  }

  Log log() {
    return log;
  }

  /** Changes the term and vote. Like any promise, they are durable before another word is sent. */
  void promise(long newTerm, int vote) {
    term = newTerm;
    votedFor = vote;
    hasPromises = true;
  }

  /** Changes the log, as a promise. */
  void promise(Log newLog) {
    log = newLog;
    hasPromises = true;
  }

  /** Changes the log in memory only, until the next {@link #sync}. */
  void stage(Log newLog) {
    log = newLog;
  }

  /** Changes the log as if it had always been so. */
  void preload(Log newLog) {
    log = newLog;
    disk.preload(state());
  }

  /** Holds back what is sent from now on until every promise is durable, with a single sync. */
  void keepPromises() {
    if (!hasPromises) {
      return;
    }
    if (blocks) {
      sync(() -> {});
    } else {
      hasPromises = false;
      disk.write(state());
      disk.sync();
    }
  }

  /** Makes everything durable, and then runs the action. */
  void sync(Runnable whenDurable) {
    disk.write(state());
    if (blocks || hasPromises) {
      hasPromises = false;
      disk.sync();
    }
    syncsUnderWay++;
    disk.sync(
        () -> {
          syncsUnderWay--;
          timing.onUnblocked();
          whenDurable.run();
        });
  }

  /** Whether a {@link #sync} is under way. */
  boolean isSyncing() {
    return syncsUnderWay > 0;
  }

  /** Whether the node's main loop is waiting for the disk. */
  boolean isBlocking() {
    return blocks && isSyncing();
  }

  private State state() {
    return new State(term, votedFor, log);
  }
}
