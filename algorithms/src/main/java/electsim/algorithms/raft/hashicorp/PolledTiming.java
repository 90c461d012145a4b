package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Timing;
import electsim.algorithms.raft.election.Election;
import electsim.core.api.Context;
import electsim.core.api.Timer;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The clockwork of hashicorp/raft. Heartbeats do not restart a follower's timer: when it fires, the
 * follower looks at how old its last contact is. Every random wait runs from its base to twice it.
 */
final class PolledTiming implements Timing {
  private static final long COMMIT_TIMEOUT_NANOS = Time.millis(50);
  private static final long MIN_LEASE_CHECK_NANOS = Time.millis(10);

  /**
   * The settings.
   *
   * @param timeoutNanos the library's HeartbeatTimeout and ElectionTimeout, which Consul keeps
   *     equal
   * @param leaseNanos its LeaderLeaseTimeout
   */
  record Policy(long timeoutNanos, long leaseNanos) implements Timing.Policy {
    @Override
    public Timing create(RaftNode node) {
      return new PolledTiming(node, this);
    }

    @Override
    public long heartbeatNanos() {
      return 2 * COMMIT_TIMEOUT_NANOS;
    }

    @Override
    public long firstHeartbeatNanos() {
      return heartbeatNanos();
    }

    @Override
    public long shortestTimeoutNanos() {
      return timeoutNanos;
    }

    @Override
    public long detectionNanos() {
      return 2 * timeoutNanos;
    }
  }

  private final Context context;
  private final RaftNode node;
  private final Policy policy;
  private final Timer poll;
  private final Timer leaseCheck;
  private final List<Pulse> pulses = new ArrayList<>();
  private long contactNanos;

  private PolledTiming(RaftNode node, Policy policy) {
    this.context = node.context();
    this.node = node;
    this.policy = policy;
    this.poll = context.timer("timeout check", this::onPoll);
    this.leaseCheck = context.timer("lease check", this::checkLease);
    this.contactNanos = context.nowNanos() - policy.timeoutNanos();
  }

  @Override
  public void boot() {
    pollLater();
  }

  @Override
  public void settleAsFollower(long graceNanos) {
    contactNanos = context.nowNanos() + graceNanos;
    poll.start(remainderOfWait(policy.timeoutNanos()));
  }

  @Override
  public void settleAsLeader(Leader leader, long graceNanos) {
    lead(leader);
    leaseCheck.start(graceNanos + policy.leaseNanos());
    pulses.forEach(pulse -> pulse.timer.start(remainderOfWait(pulse.baseNanos)));
  }

  private void onPoll() {
    if (node.election().role() == Election.Role.FOLLOWER && heardLeaderLately()) {
      pollLater();
    } else {
      node.campaign();
    }
  }

  private void pollLater() {
    poll.start(randomWait(policy.timeoutNanos()));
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
  }

  @Override
  public void lead(Leader leader) {
    leaseCheck.start(policy.leaseNanos());
    pulses.clear();
    for (Replicator follower : leader.followers()) {
      pulses.add(new Pulse(leader, follower, policy.timeoutNanos() / 10));
      pulses.add(new Pulse(leader, follower, COMMIT_TIMEOUT_NANOS));
    }
    pulses.forEach(Pulse::schedule);
  }

  @Override
  public boolean heardLeaderLately() {
    return context.nowNanos() - contactNanos < policy.timeoutNanos();
  }

  private void checkLease() {
    Leader leader = Objects.requireNonNull(node.leader());
    long silenceNanos = leader.silenceNanos();
    if (silenceNanos > policy.leaseNanos()) {
      leader.resign();
    } else {
      leaseCheck.start(Math.max(MIN_LEASE_CHECK_NANOS, policy.leaseNanos() - silenceNanos));
    }
  }

  private long randomWait(long baseNanos) {
    return context.random().between(baseNanos, 2 * baseNanos);
  }

  /** What is left of a recurring wait at a random instant, which falls more often in long ones. */
  private long remainderOfWait(long baseNanos) {
    Rng rng = context.random();
    long remainderNanos;
    do {
      remainderNanos = rng.below(2 * baseNanos);
    } while (remainderNanos >= randomWait(baseNanos));
    return remainderNanos;
  }

  /** One of two loops that a leader runs for each follower: heartbeats, and news of commits. */
  private final class Pulse {
    final Replicator follower;
    final long baseNanos;
    final Timer timer;

    Pulse(Leader leader, Replicator follower, long baseNanos) {
      this.timer = leader.timer("heartbeat", this::beat);
      this.follower = follower;
      this.baseNanos = baseNanos;
    }

    void schedule() {
      timer.start(randomWait(baseNanos));
    }

    private void beat() {
      schedule();
      follower.beat();
    }
  }
}
