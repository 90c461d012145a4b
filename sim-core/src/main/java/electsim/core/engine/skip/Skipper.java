package electsim.core.engine.skip;

import electsim.core.engine.clock.Agenda;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Cause;

/**
 * Decides when a cluster has settled after a fault or a step, watches a sample of its settled life,
 * and jumps to the next. Settled need not mean healthy: a cluster may be steadily short of a node,
 * steadily down, or steadily losing its leaders. It knows nothing of any protocol but its pace.
 */
public final class Skipper {
  /** A leader that has served undisturbed for this many detection times is here to stay. */
  private static final double DETECTIONS_IN_OFFICE = 1.5;

  /** Without one, candidates may back off by small steps, which no single wait betrays. */
  private static final int DETECTIONS_OTHERWISE = 10;

  /** A whole number of heartbeats, and of any cycle of 2, 3, 4 or 6 of them. */
  private static final int BEATS_OF_DRIFT = 12;

  /** A wait that is longer than all before it by this factor may be part of a back-off. */
  private static final double LONGER = 1.1;

  private static final int LOOKS_PER_AGE = 8;

  private enum Phase {
    SETTLING,
    /** For a random time, so that the next fault comes at any phase of heartbeats and retries. */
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
  private long backingOffUntilNanos;
  private int outagesBefore;
  private long entriesBefore;
  private long entriesAtLastLook;

  /** Whether it was slow to recover or fell again. It then gets the grace, and as long a sample. */
  private boolean restless;

  /** Begins at time zero. A sample is at least a heartbeat and a quarter of the detection time. */
  public Skipper(World world, long sampleNanos, long graceNanos) {
    this.world = world;
    this.agenda = world.agenda;
    this.ledger = new Ledger(world);
    this.detectionNanos =
        Math.min(Time.LIMIT, Math.max(world.protocol.detectionNanos(), heartbeatNanos()));
    this.graceNanos = graceNanos;
    this.leastSampleNanos =
        Math.min(Time.LIMIT, Math.max(sampleNanos, Math.max(heartbeatNanos(), detectionNanos / 4)));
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
    backingOffUntilNanos = 0;
    outagesBefore = ledger.outagesBefore(disturbedNanos);
    entriesBefore = entries();
    restless = false;
  }

  /** Ends a phase if it is over, and tells how long to wait. */
  private long advance() {
    return switch (phase) {
      case SETTLING -> hasSettled() ? drift() : detectionNanos / 4 + ageNanos() / LOOKS_PER_AGE + 1;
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
        phase = Phase.SETTLING;
        yield 1;
      }
    };
  }

  private long drift() {
    phase = Phase.DRIFTING;
    world.observer.disturbed(new Cause.None());
    Rng rng = world.random.start;
    // The period of retries is known only roughly. Two draws together blur that.
    long retryNanos = isImpaired() ? longestWaitNanos : 0;
    return 1
        + rng.below(BEATS_OF_DRIFT * heartbeatNanos())
        + rng.below(retryNanos)
        + rng.below(retryNanos);
  }

  private boolean hasSettled() {
    boolean isRecovering = isRecovering();
    entriesAtLastLook = entries();
    boolean isInOffice =
        Math.min(ageNanos(), ledger.upNanos()) >= DETECTIONS_IN_OFFICE * detectionNanos;
    if (isBackingOff() || !(isInOffice || ageNanos() >= DETECTIONS_OTHERWISE * detectionNanos)) {
      return false;
    }
    restless |= isRecovering || ledger.outages() > outagesBefore + 1;
    return (!restless || ageNanos() >= graceNanos) && !isFallingFarBehind();
  }

  /**
   * Gives each new longest wait the time to run out, and as much again to be followed by a longer.
   * So every back-off reaches its ceiling, and every slow transfer ends, before a jump.
   */
  private boolean isBackingOff() {
    long waitNanos = agenda.longestOtherWaitNanos();
    if (waitNanos > LONGER * longestWaitNanos) {
      longestWaitNanos = waitNanos;
      backingOffUntilNanos = world.nowNanos() + 2 * waitNanos;
    }
    return world.nowNanos() < backingOffUntilNanos;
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

  /** Whether some member is out of touch with the leader, or there is none. */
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
