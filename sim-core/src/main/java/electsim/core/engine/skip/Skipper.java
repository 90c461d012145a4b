package electsim.core.engine.skip;

import electsim.core.engine.clock.Agenda;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Cause;

/**
 * Decides when a cluster has settled after a fault or a step, watches a sample of its settled life,
 * and jumps to the next. Settled need not mean healthy: a cluster may be steadily short of a node,
 * steadily down, or steadily losing its leaders. It knows nothing of any protocol but its pace.
 */
public final class Skipper {
  /** Time to notice a silent leader, to replace it, and to do that again. */
  private static final int DETECTIONS_TO_SETTLE = 3;

  /** Without a leader, candidates may back off by small steps, which no single wait betrays. */
  private static final int DETECTIONS_WITHOUT_LEADER = 10;

  /**
   * A back-off that doubles is always waiting for about as long as it has been failing, so it holds
   * up a jump until it has reached its ceiling. Eight of TCP's outlast its giving up.
   */
  private static final int WAITS_WHILE_IMPAIRED = 8;

  private static final int WAITS_WHILE_WHOLE = 2;
  private static final int LOOKS_PER_AGE = 8;

  private enum Phase {
    SETTLING,
    /** For a random time, so that the next fault comes at any phase of the heartbeats. */
    DRIFTING,
    SAMPLING
  }

  private final World world;
  private final Agenda agenda;
  private final Ledger ledger;
  private final long detectionNanos;
  private final long graceNanos;
  private final long leastSampleNanos;

  private Phase phase = Phase.SETTLING;
  private long lookNanos;

  // Since the last appointment, by the cluster's clock.
  private long disturbedNanos;
  private long longestWaitNanos;
  private int outagesBefore;
  private long entriesBefore;
  private long entriesAtLastLook;

  /** Whether it was slow to recover or fell again. It then gets the grace, and as long a sample. */
  private boolean restless;

  /** Begins at time zero. A sample is never shorter than the protocol's detection time. */
  public Skipper(World world, long sampleNanos, long graceNanos) {
    this.world = world;
    this.agenda = world.agenda;
    this.ledger = new Ledger(world);
    this.detectionNanos =
        Math.min(Time.LIMIT, Math.max(world.protocol.detectionNanos(), heartbeatNanos()));
    this.graceNanos = graceNanos;
    this.leastSampleNanos = Math.min(Time.LIMIT, Math.max(sampleNanos, detectionNanos));
  }

  public Ledger ledger() {
    return ledger;
  }

  /**
   * Takes stock, perhaps jumps, and tells until when the cluster should run before the next look.
   */
  public long look() {
    if (agenda.lastKeptNanos() != disturbedNanos) {
      onDisturbed();
    }
    long nowNanos = world.nowNanos();
    if (nowNanos >= lookNanos) {
      lookNanos = nowNanos + advance();
    }
    long untilNextNanos = Math.min(agenda.untilNextNanos(), untilEndNanos() - 1);
    return Math.min(lookNanos, nowNanos + untilNextNanos + 1);
  }

  private void onDisturbed() {
    phase = Phase.SETTLING;
    disturbedNanos = agenda.lastKeptNanos();
    lookNanos = disturbedNanos + detectionNanos / 2;
    longestWaitNanos = 0;
    outagesBefore = ledger.outagesBefore(disturbedNanos);
    entriesBefore = entries();
    restless = false;
  }

  /** Ends a phase if it is over, and tells how long to wait. */
  private long advance() {
    return switch (phase) {
      case SETTLING -> hasSettled() ? drift() : detectionNanos / 2 + ageNanos() / LOOKS_PER_AGE + 1;
      case DRIFTING -> {
        phase = Phase.SAMPLING;
        yield sampleNanos();
      }
      case SAMPLING -> {
        long nanos = untilDisturbedNanos() - 1;
        if (nanos > 0) {
          ledger.onJump(nanos, sampleNanos());
          agenda.skip(nanos);
        }
        yield sampleNanos();
      }
    };
  }

  private long drift() {
    phase = Phase.DRIFTING;
    world.observer.disturbed(new Cause.None());
    long beats = Math.max(1, detectionNanos / heartbeatNanos());
    return 1 + world.random.start.below(beats * heartbeatNanos());
  }

  private boolean hasSettled() {
    longestWaitNanos = Math.max(longestWaitNanos, agenda.longestOtherWaitNanos());
    boolean isRecovering = isRecovering();
    entriesAtLastLook = entries();
    if (ageNanos() < settlingNanos()) {
      return false;
    }
    restless |= isRecovering || ledger.outages() > outagesBefore + 1;
    return (!restless || ageNanos() >= graceNanos) && !isFallingFarBehind();
  }

  private long settlingNanos() {
    int detections =
        world.observer.hasOneLeader() ? DETECTIONS_TO_SETTLE : DETECTIONS_WITHOUT_LEADER;
    int waits =
        longestWaitNanos > detectionNanos && isImpaired()
            ? WAITS_WHILE_IMPAIRED
            : WAITS_WHILE_WHOLE;
    return Math.max(detections * detectionNanos, waits * longestWaitNanos);
  }

  /** Whether it could do better than it does: elect, agree, or bring a follower up to date. */
  private boolean isRecovering() {
    if (!world.observer.allAgree()) {
      return world.observer.hasOneLeader() || world.observer.couldServe();
    }
    int leader = world.observer.leaderIndex();
    for (Machine machine : world.machines) {
      if (world.observer.hasCaughtUp(machine.index, 0)
          && world.connected(machine.index, leader)
          && !world.observer.hasCaughtUp(machine.index, entriesAtLastLook)) {
        return true;
      }
    }
    return world.machines[leader].process.node().isReorganising();
  }

  /** Whether some node's attempts to reach another may be failing. */
  private boolean isImpaired() {
    for (Machine machine : world.machines) {
      if (isMissing(machine)) {
        return true;
      }
    }
    return !world.observer.allAgree();
  }

  private boolean isMissing(Machine machine) {
    int leader = world.observer.leaderIndex();
    boolean isUnusedSpare =
        machine.member.spare() && !world.observer.membership().contains(machine.id);
    return !isUnusedSpare
        && !(leader >= 0 && machine.isRunning() && world.connected(machine.index, leader));
  }

  /**
   * Whether a follower would miss so many writes in the jump that it came back in another way. No
   * writes are made in a jump, so they are simulated until it has missed enough.
   */
  private boolean isFallingFarBehind() {
    Workload workload = world.setup.workload();
    long missed = entries() - entriesBefore;
    if (workload == null || missed <= 0 || !isImpaired()) {
      return false;
    }
    long farBehind = world.protocol.farBehindEntries(workload.sizeBytes());
    return missed < farBehind
        && missed * (1 + (double) untilDisturbedNanos() / ageNanos()) >= farBehind;
  }

  private long entries() {
    return world.observer.leaderIndex() < 0 ? entriesAtLastLook : world.entriesToCatchUp();
  }

  private long sampleNanos() {
    return restless ? Math.max(leastSampleNanos, graceNanos) : leastSampleNanos;
  }

  private long heartbeatNanos() {
    return Math.max(1, Math.min(Time.LIMIT, world.protocol.heartbeatNanos()));
  }

  private long ageNanos() {
    return world.nowNanos() - disturbedNanos;
  }

  private long untilDisturbedNanos() {
    return Math.min(agenda.untilNextNanos(), untilEndNanos());
  }

  private long untilEndNanos() {
    return world.setup.durationNanos() - agenda.nowNanos();
  }
}
