package electsim.algorithms.raft;

import electsim.algorithms.raft.election.Election;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Timer;
import electsim.core.model.Member;
import electsim.core.model.Time;

/**
 * etcd's clockwork: a count of the ticks of a free-running ticker. Messages reset the count and
 * never the ticker. Ticks that fall while the process is paused or waits for its disk are lost,
 * except for one.
 */
final class TickedTiming implements Timing {
  private static final long PEER_POLL_NANOS = Time.millis(50);
  private static final int PEER_POLLS = 100;

  /**
   * The settings.
   *
   * @param heartbeatNanos also the length of a tick
   * @param electionTicks the least count at which a node stands
   * @param handOverNanos how long a leader that is shutting down waits for its successor
   */
  record Policy(
      long heartbeatNanos,
      int electionTicks,
      boolean checkQuorum,
      boolean initialAdvance,
      long handOverNanos)
      implements Timing.Policy {
    @Override
    public Timing create(Context context, RaftNode node) {
      return new TickedTiming(context, node, this);
    }

    @Override
    public long shortestTimeoutNanos() {
      return electionTicks * heartbeatNanos;
    }

    @Override
    public long detectionNanos() {
      return shortestTimeoutNanos() * 3 / 2;
    }
  }

  private final Context context;
  private final RaftNode node;
  private final Policy policy;
  private final Timer ticker;
  private long nextTickNanos;
  private boolean tickIsWaiting;
  private long elapsedTicks;
  private int limitTicks;

  private TickedTiming(Context context, RaftNode node, Policy policy) {
    this.context = context;
    this.node = node;
    this.policy = policy;
    this.ticker = context.timer("tick", this::onTicker);
  }

  @Override
  public void boot() {
    settleAsFollower(0);
    if (node.rules().cluster().size() == 1) {
      advance(policy.electionTicks() - 1);
    } else if (policy.initialAdvance()) {
      advanceOnceConnected(PEER_POLLS);
    }
  }

  @Override
  public void settleAsFollower(long graceNanos) {
    reset();
    elapsedTicks = -(graceNanos / policy.heartbeatNanos());
    startTicker(context.random().below(policy.heartbeatNanos()));
  }

  @Override
  public void settleAsLeader() {
    elapsedTicks = context.random().nextInt(policy.electionTicks());
    startTicker(policy.heartbeatNanos());
    node.leader().heartbeat();
  }

  /** The initial tick advance, which leaves two ticks for a leader to make itself heard. */
  private void advanceOnceConnected(int pollsLeft) {
    context.after(
        PEER_POLL_NANOS,
        "peer check",
        () -> {
          if (hasTwoPeers()) {
            advance(policy.electionTicks() - 2);
          } else if (pollsLeft > 1) {
            advanceOnceConnected(pollsLeft - 1);
          }
        });
  }

  private boolean hasTwoPeers() {
    Cluster cluster = node.rules().cluster();
    int peers = 0;
    for (int id : cluster.ids()) {
      if (id != context.id() && context.isConnected(id) && ++peers == 2) {
        return true;
      }
    }
    return false;
  }

  private void advance(int ticks) {
    for (int i = 0; i < ticks; i++) {
      tick();
    }
  }

  private void startTicker(long delayNanos) {
    nextTickNanos = context.nowNanos() + delayNanos;
    ticker.start(delayNanos);
  }

  private void onTicker() {
    long periodNanos = policy.heartbeatNanos();
    long nowNanos = context.nowNanos();
    long missedTicks = Math.max(0, nowNanos - nextTickNanos) / periodNanos;
    startTicker(nextTickNanos + (missedTicks + 1) * periodNanos - nowNanos);
    if (node.storage().isBlocking()) {
      tickIsWaiting = true;
    } else {
      tick();
    }
  }

  @Override
  public void onUnblocked() {
    if (tickIsWaiting) {
      tickIsWaiting = false;
      tick();
    }
  }

  private void tick() {
    elapsedTicks++;
    if (node.leads()) {
      tickAsLeader();
    } else if (elapsedTicks >= limitTicks) {
      elapsedTicks = 0;
      node.campaign();
    }
  }

  private void tickAsLeader() {
    if (elapsedTicks >= policy.electionTicks()) {
      elapsedTicks = 0;
      node.leader().abandonHandOver();
      if (policy.checkQuorum()) {
        node.leader().checkQuorum();
      }
    }
    if (node.leads()) {
      node.leader().heartbeat();
    }
  }

  @Override
  public void onLeaderHeard() {
    elapsedTicks = 0;
  }

  @Override
  public void onVoteGranted() {
    elapsedTicks = 0;
  }

  @Override
  public void onCampaign(boolean preVote) {
    if (!preVote) {
      reset();
    }
  }

  @Override
  public void onBecomeFollower(Election.Role previous) {
    reset();
  }

  @Override
  public void onWin() {
    reset();
  }

  @Override
  public boolean heardLeaderLately() {
    return elapsedTicks < policy.electionTicks();
  }

  /** Only a change of term or role draws a new limit: it outlasts any number of heartbeats. */
  private void reset() {
    elapsedTicks = 0;
    limitTicks = policy.electionTicks() + context.random().nextInt(policy.electionTicks());
  }

  @Override
  public void onShutdown(Runnable exit) {
    int successor = node.leads() ? node.leader().handOver() : Member.NOBODY;
    if (successor == Member.NOBODY) {
      exit.run();
    } else {
      elapsedTicks = 0;
      exitOnceLedBy(successor, context.nowNanos() + policy.handOverNanos(), exit);
    }
  }

  private void exitOnceLedBy(int successor, long deadlineNanos, Runnable exit) {
    if (node.election().leader() == successor || context.nowNanos() >= deadlineNanos) {
      exit.run();
    } else {
      context.after(
          policy.heartbeatNanos(),
          "hand-over check",
          () -> exitOnceLedBy(successor, deadlineNanos, exit));
    }
  }
}
