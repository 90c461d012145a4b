package electsim.core.observer;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Reporter;
import electsim.core.trace.Role;
import org.jspecify.annotations.Nullable;

/**
 * What one node has reported, and its condition. Only a report that is news reaches the observer.
 */
final class Belief implements Reporter {
  final int index;
  final int id;
  private final Membership first;
  private final Observer observer;

  boolean alive;

  /** Alive and not paused. */
  boolean awake;

  /** Awake, and its syncs are not held. */
  boolean running;

  /** Killed, crashed, shutting down or stalled for good: more than a passing pause. */
  boolean stopped;

  Membership membership;

  /** Whether its own membership holds it. */
  private boolean member;

  /** What this process has applied. */
  Log applied = Log.EMPTY;

  boolean suspects;
  boolean joining;
  long round;
  int leader;
  long term;

  /** False for a winner that has yet to apply its own election. */
  boolean settled;

  /** Its own claim to lead. */
  @Nullable Office office;

  /** The claim that it follows, if that still stands. */
  @Nullable Office followed;

  final Stopwatch leaderless = new Stopwatch();
  int wins;

  Belief(Observer observer, int index, int id, Membership first) {
    this.observer = observer;
    this.index = index;
    this.id = id;
    this.first = first;
    this.membership = first;
    this.member = first.contains(id);
  }

  void reset() {
    alive = false;
    awake = false;
    running = false;
    stopped = false;
    suspects = false;
    round = 0;
    leader = NOBODY;
    office = null;
    followed = null;
    leaderless.set(false, 0);
    forgetState();
  }

  /** What a process reported of its state lapses with it. */
  void forgetState() {
    hold(first);
    applied = Log.EMPTY;
    joining = false;
  }

  @Override
  public void membership(Membership held) {
    if (!held.equals(membership)) {
      hold(held);
      observer.onMembership(this);
    }
  }

  @SuppressWarnings("ReferenceEquality") // An equal one would do no harm.
  private void hold(Membership held) {
    if (held != membership) {
      membership = held;
      member = held.contains(id);
    }
  }

  @Override
  public void suspect() {
    setJoining(false);
    if (!suspects) {
      suspects = true;
      unfollow();
      observer.onSuspicion();
    }
  }

  @Override
  public void stand(long round) {
    this.round = round;
    suspect();
    observer.onRound(round);
  }

  @Override
  public void win(long term) {
    winPending(term);
    settled = true;
  }

  @Override
  public void winPending(long term) {
    joining = false;
    suspects = false;
    settled = false;
    leader = id;
    this.term = term;
    observer.onWin(this);
  }

  @Override
  public void ready() {
    if (office == null) {
      throw new IllegalStateException("node " + id + " is ready without having won");
    }
    office.ready = true;
    observer.touch();
  }

  @Override
  public void follow(int leader, long term) {
    if (leader != this.leader || term != this.term || !settled) {
      suspects = false;
      joining = false;
      settled = true;
      this.leader = leader;
      this.term = term;
      observer.onAllegiance(this);
    }
  }

  @Override
  public void unfollow() {
    setJoining(false);
    if (leader != NOBODY) {
      leader = NOBODY;
      observer.onAllegiance(this);
    }
  }

  @Override
  public void join() {
    setJoining(true);
  }

  private void setJoining(boolean now) {
    if (joining != now) {
      joining = now;
      observer.touch();
    }
  }

  /** A node that has left the cluster, or has yet to join it, lacks no leader. */
  void timeLeaderless(long nowNanos) {
    leaderless.set(running && member && !followsServingLeader(), nowNanos);
  }

  boolean followsServingLeader() {
    return followed != null && followed.serving;
  }

  Role role() {
    if (office != null && office.serving) {
      return Role.LEADER;
    }
    if (!running) {
      return alive ? Role.STALLED : Role.DOWN;
    }
    if (office != null) {
      return Role.CLAIMANT;
    }
    if (leader != NOBODY) {
      return Role.FOLLOWER;
    }
    if (joining) {
      return Role.JOINING;
    }
    return suspects ? Role.CANDIDATE : Role.WAITING;
  }
}
