package electsim.algorithms.raft;

import electsim.algorithms.raft.election.Election;
import electsim.algorithms.raft.election.Timeouts;
import electsim.core.api.Context;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * The Raft paper's timer. It restarts, with a fresh draw, on hearing the leader, granting a vote,
 * standing or losing office. A higher term alone does not restart it: a candidate that cannot win
 * would otherwise keep putting off those that can.
 */
final class RestartedTiming implements Timing {
  private static final int MAX_DOUBLINGS = 6;

  /**
   * The settings.
   *
   * @param backOff whether a widely refused candidate doubles its wait (Howard and others, 2015)
   */
  record Policy(Timeouts timeouts, long heartbeatNanos, boolean checkQuorum, boolean backOff)
      implements Timing.Policy {
    @Override
    public Timing create(Context context, RaftNode node) {
      return new RestartedTiming(context, node, this);
    }

    @Override
    public long shortestTimeoutNanos() {
      return timeouts.shortestNanos();
    }

    @Override
    public long detectionNanos() {
      return Math.max(heartbeatNanos, timeouts.follower().medianNanos());
    }
  }

  private final Context context;
  private final RaftNode node;
  private final Policy policy;
  private final Timeouts timeouts;
  private final Timer electionTimer;
  private @Nullable Timer heartbeatTimer;
  private @Nullable Timer quorumTimer;
  private long heardLeaderNanos;
  private int doublings;

  private RestartedTiming(Context context, RaftNode node, Policy policy) {
    this.context = context;
    this.node = node;
    this.policy = policy;
    this.timeouts = policy.timeouts();
    this.electionTimer = context.timer("election timeout", node::campaign);
  }

  @Override
  public void boot() {
    restart();
  }

  @Override
  public void settleAsFollower(long graceNanos) {
    heardLeaderNanos = context.nowNanos() + graceNanos;
    electionTimer.start(graceNanos + timeouts.patienceNanos(node.election(), context.random()));
  }

  @Override
  public void settleAsLeader() {
    beat();
    if (policy.checkQuorum()) {
      checkQuorumIn(context.random().below(quorumPeriodNanos()));
    }
  }

  @Override
  public void onLeaderHeard() {
    heardLeaderNanos = context.nowNanos();
    electionTimer.start(timeouts.patienceNanos(node.election(), context.random()));
  }

  @Override
  public void onVoteGranted() {
    restart();
  }

  @Override
  public void onCampaign(boolean preVote) {
    if (policy.backOff() && doublings < MAX_DOUBLINGS && node.election().isWidelyRefused()) {
      doublings++;
    }
    electionTimer.start(
        Math.min(Time.LIMIT, timeouts.candidate().sample(context.random()) << doublings));
  }

  @Override
  public void onBecomeFollower(Election.Role previous) {
    doublings = 0;
    if (previous == Election.Role.LEADER) {
      cancel(heartbeatTimer);
      cancel(quorumTimer);
      restart();
    }
  }

  @Override
  public void onWin() {
    electionTimer.cancel();
    beatLater();
    if (policy.checkQuorum()) {
      checkQuorumIn(quorumPeriodNanos());
    }
  }

  @Override
  public boolean heardLeaderLately() {
    return context.nowNanos() - heardLeaderNanos < timeouts.shortestNanos();
  }

  private void restart() {
    electionTimer.start(timeouts.follower().sample(context.random()));
  }

  private void beat() {
    beatLater();
    node.leader().heartbeat();
  }

  private void beatLater() {
    if (heartbeatTimer == null) {
      heartbeatTimer = context.timer("heartbeat", this::beat);
    }
    heartbeatTimer.start(policy.heartbeatNanos());
  }

  private void checkQuorumIn(long delayNanos) {
    if (quorumTimer == null) {
      quorumTimer = context.timer("quorum check", this::checkQuorum);
    }
    quorumTimer.start(delayNanos);
  }

  private void checkQuorum() {
    checkQuorumIn(quorumPeriodNanos());
    node.leader().checkQuorum();
  }

  /** A check is fair only if a heartbeat has gone out since the last. */
  private long quorumPeriodNanos() {
    return Math.max(timeouts.shortestNanos(), 2 * policy.heartbeatNanos());
  }

  private static void cancel(@Nullable Timer timer) {
    if (timer != null) {
      timer.cancel();
    }
  }
}
