package electsim.algorithms.raft;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.model.Member;
import org.jspecify.annotations.Nullable;

/** A node's persistent state, and its way to the disk. */
public final class Storage {
  /**
   * What survives a restart.
   *
   * @param latest the last configuration in the log
   * @param committed the last that is known to be committed
   * @param snapshotIndex where the last snapshot was taken; it may lie before a constructed start
   */
  record State(
      long term,
      int votedFor,
      Log log,
      Configuration latest,
      Configuration committed,
      long snapshotIndex) {
    static final State BLANK = founding(Configuration.NONE);

    static State founding(Configuration first) {
      return new State(0, Member.NOBODY, Log.EMPTY, first, first, 0);
    }

    State with(long newTerm, int vote, Log newLog) {
      return new State(newTerm, vote, newLog, latest, committed, snapshotIndex);
    }
  }

  private Context context;
  private Disk<State> disk;
  private DiskUse use;
  private Snapshots snapshots;
  private Waiting<Runnable> blocked = Waiting.none();
  private long term;
  private int votedFor;
  private Log log;
  private Configuration latest;
  private Configuration committed;
  private long snapshotIndex;
  private long nextSnapshotNanos = Long.MIN_VALUE;
  private boolean hasPromises;
  private int syncsUnderWay;

  Storage(Context context, RaftRules rules, State first) {
    this.context = context;
    this.disk = context.disk(first);
    this.use = rules.diskUse();
    this.snapshots = rules.snapshots();
    State state = disk.read();
    this.term = state.term();
    this.votedFor = state.votedFor();
    this.log = state.log();
    this.latest = state.latest();
    this.committed = state.committed();
    this.snapshotIndex = state.snapshotIndex();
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

  /** Whether the log has an entry with the index and term of the other's last. */
  boolean holds(Log other) {
    return log.length() >= other.length()
        && log.prefix(other.length()).lastTerm() == other.lastTerm();
  }

  /** The last configuration in the log. */
  public Configuration latestConfiguration() {
    return latest;
  }

  public Configuration committedConfiguration() {
    return committed;
  }

  public boolean hasUncommittedChange() {
    return latest.index() > committed.index();
  }

  /** Whether this node was started with an empty disk, and has yet to be sent a snapshot. */
  public boolean isBlank() {
    return latest.equals(Configuration.NONE);
  }

  /** The last entry that the last snapshot covers. */
  public long snapshotIndex() {
    return Math.max(0, snapshotIndex);
  }

  /** The entries up to this index are gone, and only a snapshot can stand in for them. */
  public long compactedIndex() {
    return snapshotIndex - snapshots.trailingEntries();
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

  /** Appends an entry in memory only, until the next {@link #sync}. */
  void append(@Nullable Request request) {
    log = log.append(term, request);
    latest = lastConfigurationAfter(log.length() - 1);
  }

  /** As {@link #append}, for a leader's entries after an index, in place of this log's own. */
  void replaceAfter(long index, Log leaders) {
    log = log.prefix(index).appendFrom(leaders, index);
    latest = lastConfigurationAfter(index);
    committed = committed.asOf(index);
  }

  private Configuration lastConfigurationAfter(long index) {
    for (Log entry = log; entry.length() > index; entry = entry.prefix(entry.length() - 1)) {
      Request request = entry.lastRequest();
      if (request != null && request.operation() instanceof Configuration configuration) {
        return configuration;
      }
    }
    return latest.asOf(index);
  }

  /** As {@link #append}, for a snapshot in place of everything. */
  void restore(Log snapshot, Configuration configuration) {
    if (isBlank()) {
      committed = configuration;
    }
    log = snapshot;
    latest = configuration;
    snapshotIndex = snapshot.length();
  }

  /** The log is committed up to an index. A snapshot is taken there if one is due. */
  void onCommit(long index) {
    if (hasUncommittedChange() && latest.asOf(index).index() > committed.index()) {
      committed = latest.asOf(index);
      disk.write(state());
    }
    if (index - snapshotIndex >= snapshots.everyEntries()
        && context.nowNanos() >= nextSnapshotNanos) {
      snapshotIndex = index;
      nextSnapshotNanos = context.nowNanos() + snapshots.leastInterval().sample(context.random());
    }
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
            blocked.take().run();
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
    if (isFree()) {
      task.run();
    } else {
      blocked = blocked.plus(task);
    }
  }

  /** Whether the main loop could run a task now. */
  boolean isFree() {
    return !isBlocking() && blocked.isEmpty();
  }

  private State state() {
    return new State(term, votedFor, log, latest, committed, snapshotIndex);
  }
}
