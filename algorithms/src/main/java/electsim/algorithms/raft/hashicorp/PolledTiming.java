package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Timing;
import electsim.algorithms.raft.election.Election;
import electsim.core.api.Context;
import electsim.core.api.Timer;
import electsim.core.model.Time;

/**
 * The timers of the library's main loop, which wait whenever that waits for the disk. Heartbeats do
 * not restart a follower's timer: when it fires, the follower looks at how old its last contact is.
 */
final class PolledTiming implements Timing {
  private static final long MIN_LEASE_CHECK_NANOS = Time.millis(10);

  /**
   * The settings.
   *
   * @param shortestTimeoutNanos the library's HeartbeatTimeout and ElectionTimeout, which Consul
   *     keeps equal
   * @param leaseNanos its LeaderLeaseTimeout
   */
  record Policy(long shortestTimeoutNanos, long leaseNanos) implements Timing.Policy {
    @Override
    public Timing create(RaftNode node) {
      return new PolledTiming(node, this);
    }

    @Override
    public long heartbeatNanos() {
      return 2 * AppendLoop.REST_NANOS;
    }

    @Override
    public long detectionNanos() {
      return 2 * shortestTimeoutNanos;
    }

    /** The first append follows a rest and a dial. */
    @Override
    public long firstAnswerNanos(long roundTripNanos) {
      return heartbeatNanos() + 2 * roundTripNanos;
    }
  }

  private final Context context;
  private final RaftNode node;
  private final long timeoutNanos;
  private final long leaseNanos;
  private final Timer poll;
  private final Timer leaseCheck;
  private long contactNanos;

  private PolledTiming(RaftNode node, Policy policy) {
    this.context = node.context();
    this.node = node;
    this.timeoutNanos = policy.shortestTimeoutNanos();
    this.leaseNanos = policy.leaseNanos();
    this.poll = context.timer("timeout check", () -> node.storage().whenFree(this::onPoll));
    this.leaseCheck = context.timer("lease check", () -> node.storage().whenFree(this::checkLease));
    this.contactNanos = context.nowNanos() - timeoutNanos;
  }

  @Override
  public void boot() {
    pollLater();
  }

  private void onPoll() {
    if (poll.isRunning() || node.leader() != null) {
      return; // Its role changed while this waited for the loop.
    }
    if (node.election().role() == Election.Role.FOLLOWER && heardLeaderLately()) {
      pollLater();
    } else if (node.mayStand()) {
      node.campaign();
    } else {
      node.election().stepDown();
      pollLater();
    }
  }

  private void pollLater() {
    poll.start(Waits.randomNanos(timeoutNanos, context.random()));
  }

  @Override
  public void onLeaderHeard() {
    contactNanos = context.nowNanos();
  }

  @Override
  public void onVoteGranted() {
    contactNanos = context.nowNanos();
  }

  @Override
  public void onCampaign(boolean preVote) {
    pollLater();
  }

  @Override
  public void onBecomeFollower(Election.Role previous) {
    if (previous == Election.Role.LEADER) {
      contactNanos = context.nowNanos();
      leaseCheck.cancel();
    }
    if (previous != Election.Role.FOLLOWER) {
      pollLater();
    }
  }

  @Override
  public void onWin() {
    poll.cancel();
    leaseCheck.start(leaseNanos);
  }

  @Override
  public boolean heardLeaderLately() {
    return context.nowNanos() - contactNanos < timeoutNanos;
  }

  private void checkLease() {
    Leader leader = node.leader();
    if (leader == null) {
      return;
    }
    long silenceNanos = leader.silenceNanos();
    if (silenceNanos > leaseNanos) {
      leader.resign();
    } else {
      leaseCheck.start(Math.max(MIN_LEASE_CHECK_NANOS, leaseNanos - silenceNanos));
    }
  }

  @Override
  public void settleAsFollower(long graceNanos) {
    contactNanos = context.nowNanos();
    poll.start(graceNanos + Waits.remainderNanos(timeoutNanos, context.random()));
  }

  @Override
  public void settleAsLeader(Leader leader, long graceNanos) {
    leaseCheck.start(graceNanos + context.random().below(leaseNanos));
  }
}
