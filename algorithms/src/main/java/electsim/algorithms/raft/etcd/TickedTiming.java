package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.HandOver;
import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Timing;
import electsim.algorithms.raft.election.Election;
import electsim.core.api.Context;
import electsim.core.api.Timer;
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
   */
  record Policy(long heartbeatNanos, int electionTicks, boolean checkQuorum, boolean initialAdvance)
      implements Timing.Policy {
    @Override
    public Timing create(RaftNode node) {
      return new TickedTiming(node, this);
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

  private TickedTiming(RaftNode node, Policy policy) {
    this.context = node.context();
    this.node = node;
    this.policy = policy;
    this.ticker = context.timer("tick", this::onTicker);
  }

  @Override
  public void boot() {
    settleAsFollower(0);
    if (node.membership().members().length == 1) {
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
  public void settleAsLeader(Leader leader, long graceNanos) {
    elapsedTicks =
        context.random().nextInt(policy.electionTicks()) - graceNanos / policy.heartbeatNanos();
    startTicker(policy.heartbeatNanos());
    leader.beat();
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
    int peers = 0;
    for (int id : node.membership().members()) {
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
    if (!tickIsWaiting) {
      tickIsWaiting = true;
      node.storage().whenFree(this::takeWaitingTick);
    }
  }

  private void takeWaitingTick() {
    tickIsWaiting = false;
    tick();
  }

  private void tick() {
    elapsedTicks++;
    Leader leader = node.leader();
    if (leader != null) {
      tickAsLeader(leader);
    } else if (elapsedTicks >= limitTicks && node.mayStand()) {
      elapsedTicks = 0;
      node.campaign();
    }
  }

  private void tickAsLeader(Leader leader) {
    if (elapsedTicks >= policy.electionTicks()) {
      elapsedTicks = 0;
      leader.handOver().abandon(HandOver.TIMED_OUT);
      if (policy.checkQuorum()) {
        leader.checkQuorum();
      }
    }
    if (node.leader() != null) {
      leader.beat();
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

  /** The next quorum check abandons it. */
  @Override
  public void onHandOver(Leader leader) {
    elapsedTicks = 0;
  }
}
