package electsim.algorithms.raft;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.model.Member;
import java.util.ArrayDeque;
import java.util.Deque;

/** A node's persistent state, and its way to the disk. */
public final class Storage {
  /** What survives a restart. */
  record State(long term, int votedFor, Log log) {
    static final State BLANK = new State(0, Member.NOBODY, Log.EMPTY);
  }

  private final Disk<State> disk;
  private final DiskUse use;
  private final Deque<Runnable> blocked = new ArrayDeque<>(0);
  private long term;
  private int votedFor;
  private Log log;
  private boolean hasPromises;
  private int syncsUnderWay;

  Storage(Context context, DiskUse use) {
    this.disk = context.disk(State.BLANK);
    this.use = use;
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

  /** Makes a promise of the log as it stands. */
  void promiseLog() {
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
    if (use.blocksLoop()) {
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
    if (use.holdsMessages() || hasPromises) {
      hasPromises = false;
      disk.sync();
    }
    syncsUnderWay++;
    disk.sync(
        () -> {
          syncsUnderWay--;
          whenDurable.run();
          while (!blocked.isEmpty() && !isBlocking()) {
            blocked.remove().run();
          }
        });
  }

  /** Whether a {@link #sync} is under way. */
  boolean isSyncing() {
    return syncsUnderWay > 0;
  }

  /** Whether the node's main loop is waiting for the disk. */
  public boolean isBlocking() {
    return use.blocksLoop() && isSyncing();
  }

  /** Runs a task of the main loop: now, or in its turn once the loop has stopped waiting. */
  public void whenFree(Runnable task) {
    if (isBlocking() || !blocked.isEmpty()) {
      blocked.add(task);
    } else {
      task.run();
    }
  }

  private State state() {
    return new State(term, votedFor, log);
  }
}
