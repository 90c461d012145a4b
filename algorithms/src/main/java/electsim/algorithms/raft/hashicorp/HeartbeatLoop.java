package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftMessage.Heartbeat;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Rng;

/**
 * Sends one follower a heartbeat, waits for its answer or failure, and rests for a tenth to a fifth
 * of the timeout. After a failure it first backs off, for at most half the timeout.
 */
final class HeartbeatLoop {
  private final Loops loops;
  private final Leader leader;
  private final Rpc rpc;
  private final Rng rng;
  private final long timeoutNanos;
  private final Timer rest;
  private final Timer backOff;
  private long failures;
  private boolean triggered;

  HeartbeatLoop(Loops loops, Leader leader, Rpc rpc) {
    Context context = leader.node().context();
    this.loops = loops;
    this.leader = leader;
    this.rpc = rpc;
    this.rng = context.random();
    this.timeoutNanos = leader.node().rules().timing().shortestTimeoutNanos();
    this.rest = context.timer("heartbeat", this::beat);
    this.backOff = context.timer("heartbeat back-off", this::rest);
    rest();
  }

  /** Cuts short the present rest, or else the next. */
  void trigger() {
    triggered = true;
    if (rest.isRunning()) {
      rest.cancel();
      beat();
    }
  }

  private void beat() {
    triggered = false;
    Heartbeat heartbeat = new Heartbeat(leader.term(), 0, leader.round());
    rpc.call(loops.follower(), heartbeat, this::onAnswer, this::onFailure);
  }

  private void onAnswer(Message answer) {
    if (loops.deliver(answer)) {
      failures = 0;
      rest();
    }
  }

  private void onFailure() {
    if (!loops.isStopped()) {
      backOff.start(Math.min(Waits.backOffNanos(failures++), timeoutNanos / 2));
    }
  }

  private void rest() {
    if (triggered) {
      beat();
    } else {
      rest.start(Waits.randomNanos(timeoutNanos / 10, rng));
    }
  }

  void settle() {
    rpc.giveBack(loops.follower(), rpc.take(loops.follower()));
    rest.start(Waits.remainderNanos(timeoutNanos / 10, rng));
  }

  void stop() {
    rest.cancel();
    backOff.cancel();
  }
}
