package electsim.core.engine.procedure;

import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.observer.Observer;
import org.jspecify.annotations.Nullable;

/**
 * One wait for a healthy cluster: a leader serves, and every running member follows it and has
 * caught up.
 *
 * <p>Under load a follower is always a little behind, so catching up goes by rounds, as in section
 * 4.2.1 of Ongaro's dissertation. A round ends when all have applied what the leader had at its
 * start. One that took less than a detection time was the last.
 */
final class HealthCheck {
  private static final long NO_ROUND = -1;

  private final World world;
  private final Observer observer;
  private final Roster roster;
  private final boolean whole;
  private long roundEntries = NO_ROUND;
  private long roundStartNanos;

  /**
   * With {@code whole}, a member that is down is an obstacle too, unless the operator stopped it.
   */
  HealthCheck(World world, Roster roster, boolean whole) {
    this.whole = whole;
    this.world = world;
    this.observer = world.observer;
    this.roster = roster;
  }

  /** What keeps the cluster from being healthy; null if nothing does. */
  @Nullable String obstacle() {
    Machine leader = roster.leader();
    if (leader == null || !observer.hasOneLeader() || world.isLeaderLeaving()) {
      roundEntries = NO_ROUND;
      return observer.hasOneLeader() ? "the leader is leaving" : "there is no one serving leader";
    }
    if (roundEntries == NO_ROUND) {
      roundEntries = world.entriesToCatchUp();
      roundStartNanos = world.nowNanos();
    }
    for (Machine machine : world.machines) {
      String ailment = roster.isMember(machine) ? ailment(machine) : null;
      if (ailment != null) {
        return "node " + machine.id + " " + ailment;
      }
    }
    if (leader.process.node().isReorganising()) {
      return "the leader is changing its members or voters";
    }
    if (world.nowNanos() - roundStartNanos <= world.protocol.detectionNanos()) {
      return null;
    }
    roundEntries = NO_ROUND;
    return obstacle();
  }

  private @Nullable String ailment(Machine member) {
    if (!member.isRunning()) {
      return whole && !member.isHalted() ? "is not running" : null;
    }
    if (!observer.hasCaughtUp(member.index, 0)) {
      return "does not follow the leader";
    }
    return observer.hasCaughtUp(member.index, roundEntries) ? null : "has not caught up";
  }
}
