package electsim.core.observer;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Reporter;
import electsim.core.model.Member;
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
  boolean running;

  /** Killed, crashed, shutting down or stalled for good: more than a passing pause. */
  boolean stopped;

  Membership membership;

  /** What this process has applied. */
  Log applied = Log.EMPTY;

  boolean suspects;
  long round;
  int leader;
  long term;

  /** False for a winner that has yet to apply its own election. */
  boolean settled;

  /** Its own claim to lead. */
  @Nullable Office office;

  /** The claim that it follows, if that still stands. */
  @Nullable Office followed;

  Belief(Observer observer, int index, Member member, Membership first) {
    this.observer = observer;
    this.index = index;
    this.id = member.id();
    this.first = first;
    this.membership = first;
  }

  void reset() {
    alive = false;
    running = false;
    stopped = false;
    suspects = false;
    round = 0;
    leader = NOBODY;
    office = null;
    followed = null;
    forgetState();
  }

  /** What a process reported of its state lapses with it. */
  void forgetState() {
    membership = first;
    applied = Log.EMPTY;
  }

  @Override
  public void membership(Membership held) {
    if (!held.equals(membership)) {
      membership = held;
      observer.touch();
    }
  }

  @Override
  public void suspect() {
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
      settled = true;
      this.leader = leader;
      this.term = term;
      observer.onAllegiance(this);
    }
  }

  @Override
  public void unfollow() {
    if (leader != NOBODY) {
      leader = NOBODY;
      observer.onAllegiance(this);
    }
  }

  boolean isLeaderless() {
    return running && (followed == null || !followed.serving);
  }

  Role role() {
    if (!running) {
      return alive ? Role.STALLED : Role.DOWN;
    }
    if (office != null) {
      return office.serving ? Role.LEADER : Role.CLAIMANT;
    }
    if (leader != NOBODY) {
      return Role.FOLLOWER;
    }
    return suspects ? Role.CANDIDATE : Role.WAITING;
  }
}
