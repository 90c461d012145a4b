package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Timing;
import electsim.algorithms.raft.election.Election;
import electsim.algorithms.raft.election.Patience;
import electsim.algorithms.raft.election.Patience.Wait;
import electsim.core.api.Context;
import electsim.core.api.Timer;
import electsim.core.model.Time;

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
  record Policy(
      Patience patience,
      long heartbeatNanos,
      long shortestTimeoutNanos,
      long detectionNanos,
      boolean checkQuorum,
      boolean backOff)
      implements Timing.Policy {
    @Override
    public Timing create(RaftNode node) {
      return new RestartedTiming(node, this);
    }
  }

  private Context context;
  private RaftNode node;
  private Policy policy;
  private Timer electionTimer;
  private long heardLeaderNanos;
  private int doublings;

  private RestartedTiming(RaftNode node, Policy policy) {
    this.context = node.context();
    this.node = node;
    this.policy = policy;
    this.electionTimer = context.timer("election timeout", node::campaign);
  }

  @Override
  public void boot() {
    electionTimer.start(patienceNanos(Wait.A_LEADER));
  }

  @Override
  public void onLeaderHeard() {
    heardLeaderNanos = context.nowNanos();
    electionTimer.start(patienceNanos(Wait.NEXT_HEARTBEAT));
  }

  @Override
  public void onVoteGranted() {
    electionTimer.start(patienceNanos(Wait.A_LEADER));
  }

  @Override
  public void onCampaign(boolean preVote) {
    if (policy.backOff() && doublings < MAX_DOUBLINGS && node.election().isWidelyRefused()) {
      doublings++;
    }
    electionTimer.start(Math.min(Time.LIMIT, patienceNanos(Wait.VOTES) << doublings));
  }

  @Override
  public void onBecomeFollower(Election.Role previous) {
    doublings = 0;
    if (previous == Election.Role.LEADER) {
      electionTimer.start(patienceNanos(Wait.A_LEADER));
    }
  }

  @Override
  public void onWin() {
    electionTimer.cancel();
  }

  @Override
  public void lead(Leader leader) {
    leader.every(policy.heartbeatNanos(), "heartbeat", leader::beat);
    if (policy.checkQuorum()) {
      checkQuorum(leader);
    }
  }

  private Timer checkQuorum(Leader leader) {
    return leader.every(quorumPeriodNanos(), "quorum check", leader::checkQuorum);
  }

  /** A check is fair only if a heartbeat has gone out since the last. */
  private long quorumPeriodNanos() {
    return Math.max(policy.shortestTimeoutNanos(), 2 * policy.heartbeatNanos());
  }

  @Override
  public boolean heardLeaderLately() {
    return context.nowNanos() - heardLeaderNanos < policy.shortestTimeoutNanos();
  }

  @Override
  public void settleAsFollower(long graceNanos) {
    heardLeaderNanos = context.nowNanos();
    electionTimer.start(graceNanos + patienceNanos(Wait.NEXT_HEARTBEAT));
  }

  @Override
  public void settleAsLeader(Leader leader, long graceNanos) {
    leader.every(policy.heartbeatNanos(), "heartbeat", leader::beat);
    leader.beat();
    if (policy.checkQuorum()) {
      checkQuorum(leader).start(graceNanos + context.random().below(quorumPeriodNanos()));
    }
  }

  private long patienceNanos(Wait wait) {
    return policy.patience().nanos(wait, node.election(), context.random());
  }
}
