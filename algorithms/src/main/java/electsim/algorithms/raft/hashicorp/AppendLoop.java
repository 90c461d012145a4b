package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * Sends one follower the log, when it grows and after each rest of 50 to 100 ms, which spreads the
 * commit index. It makes one request at a time, and backs off before each for as long as they fail.
 * Once the follower has caught up it keeps a connection as a pipeline, until anything goes wrong.
 */
final class AppendLoop implements Line.Caller {
  /** The library's CommitTimeout. */
  static final long REST_NANOS = Time.millis(50);

  private static final int MAX_ENTRIES = 64;
  private static final int MAX_IN_PIPELINE = 2;

  private final Loops loops;
  private final Leader leader;
  private final Rpc rpc;
  private final Rng rng;
  private final Timer rest;
  private final Timer backOff;

  /** The leader's log before what the paper calls nextIndex. */
  private Log sent;

  /** How far the present run of single requests must get. */
  private Log goal;

  private @Nullable Line pipeline;
  private boolean needsSnapshot;
  private long failures;
  private boolean triggered;

  AppendLoop(Loops loops, Leader leader, Rpc rpc) {
    Context context = leader.node().context();
    this.loops = loops;
    this.leader = leader;
    this.rpc = rpc;
    this.rng = context.random();
    this.sent = leader.offered();
    this.goal = sent;
    this.rest = context.timer("commit timeout", this::wake);
    this.backOff = context.timer("append back-off", this::request);
    rest();
  }

  /** Cuts short the present rest, or else the next. */
  void trigger() {
    triggered = true;
    if (rest.isRunning()) {
      rest.cancel();
      wake();
    }
  }

  private void rest() {
    if (triggered) {
      wake();
    } else {
      rest.start(Waits.randomNanos(REST_NANOS, rng));
    }
  }

  private void wake() {
    triggered = false;
    goal = leader.offered();
    if (pipeline != null && isCompacted()) {
      closePipeline();
    }
    if (pipeline == null) {
      requestAfterBackOff();
      return;
    }
    AppendEntries append = nextAppend();
    sent = append.log();
    pipeline.call(append, this);
    if (pipeline.unanswered() < MAX_IN_PIPELINE) {
      rest();
    }
  }

  private AppendEntries nextAppend() {
    long upTo = Math.max(sent.length(), Math.min(goal.length(), sent.length() + MAX_ENTRIES));
    return leader.append(sent, leader.node().log().prefix(upTo));
  }

  private boolean isCompacted() {
    return sent.length() < leader.node().storage().compactedIndex();
  }

  private void requestAfterBackOff() {
    if (failures > 0) {
      backOff.start(Waits.backOffNanos(failures));
    } else {
      request();
    }
  }

  private void request() {
    if (needsSnapshot || isCompacted()) {
      needsSnapshot = true;
      sent = loops.sendLastSnapshot(this::onSnapshotOver);
      return;
    }
    AppendEntries append = nextAppend();
    rpc.call(
        loops.follower(),
        append,
        answer -> onRequestAnswered(append, answer),
        this::onRequestFailed);
  }

  private void onRequestAnswered(AppendEntries append, Message answer) {
    if (!loops.deliver(answer)) {
      return;
    }
    if (answer instanceof AppendRejected rejected) {
      needsSnapshot = rejected.isBlank();
      sent = needsSnapshot ? Log.EMPTY : leader.lastPossibleMatch(rejected);
    } else {
      sent = append.log();
    }
    onRequestSucceeded();
  }

  private void onSnapshotOver(boolean installed) {
    if (installed) {
      needsSnapshot = false;
      onRequestSucceeded();
    } else {
      onRequestFailed();
    }
  }

  private void onRequestSucceeded() {
    failures = 0;
    if (needsSnapshot || sent.length() < goal.length()) {
      request();
    } else {
      pipeline = rpc.take(loops.follower());
      rest();
    }
  }

  private void onRequestFailed() {
    if (!loops.isStopped()) {
      failures++;
      rest();
    }
  }

  /** An answer has come down the pipeline. */
  @Override
  public void onAnswer(Message answer) {
    if (!loops.deliver(answer)) {
      return;
    }
    if (answer instanceof AppendRejected) {
      onFailure();
    } else if (!rest.isRunning()) {
      rest();
    }
  }

  /** The pipeline has failed, which does not count towards the back-off. */
  @Override
  public void onFailure() {
    closePipeline();
    if (!rest.isRunning()) {
      rest();
    }
  }

  private void closePipeline() {
    if (pipeline != null) {
      pipeline.close();
      pipeline = null;
      sent = sent.prefix(loops.matchIndex());
    }
  }

  void settle() {
    sent = leader.offered();
    pipeline = rpc.take(loops.follower());
    rest.start(Waits.remainderNanos(REST_NANOS, rng));
  }

  void stop() {
    rest.cancel();
    backOff.cancel();
    closePipeline();
  }
}
