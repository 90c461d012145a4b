package electsim.core.engine.skip;

import electsim.core.engine.host.World;
import electsim.core.model.Workload;
import electsim.core.observer.Observer;
import electsim.core.result.Cause;
import electsim.core.result.Downtime;
import electsim.core.result.Downtime.Reason;
import electsim.core.result.Skim;
import electsim.core.result.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Notes a trial's outages and jumps by the cluster's clock, and at the end lays them out on the
 * agenda's time.
 */
public final class Ledger {
  private static final long OPEN = Long.MAX_VALUE;

  /** A time in which the cluster was down. */
  private static final class Spell {
    final long startNanos;
    long endNanos = OPEN;
    Reason reason;

    Spell(long startNanos, Reason reason) {
      this.startNanos = startNanos;
      this.reason = reason;
    }

    void blame(Reason another) {
      reason = another.compareTo(reason) > 0 ? another : reason;
    }
  }

  /**
   * A wait of the clients', or of anyone who needs a leader.
   *
   * @param troubledNanos until when it was like any other. A request that is under way at a jump
   *     suffers from the fault that follows, and says nothing of the time before.
   * @param cause the last of the cluster's spells that it met, if any
   */
  private record Wait(long startNanos, long troubledNanos, long endNanos, Spell cause) {}

  private final World world;
  private final Observer observer;
  private final List<Spell> spells = new ArrayList<>();
  private final List<Wait> waits = new ArrayList<>();
  private final List<Long> electionsNanos = new ArrayList<>();

  /** By the cluster's time at which they were made, which is also the end of their samples. */
  private final NavigableMap<Long, Skim.Jump> jumps = new TreeMap<>();

  private @Nullable Spell open;
  private long quorumJudgedNanos;

  Ledger(World world) {
    this.world = world;
    this.observer = world.observer;
    world.clients.watchStalls(this::onClientsServed);
    onNews();
  }

  /** The observer has seen a change. */
  public void onNews() {
    long nowNanos = world.nowNanos();
    if (open == null && !observer.hasOneLeader()) {
      open = new Spell(nowNanos, leastReason());
      spells.add(open);
      quorumJudgedNanos = -1;
    }
    boolean elected = electionsNanos.size() < observer.needlessElections();
    while (electionsNanos.size() < observer.needlessElections()) {
      electionsNanos.add(nowNanos);
    }
    if (open != null) {
      judge(open, elected);
    }
  }

  private void judge(Spell spell, boolean electedNeedlessly) {
    if (electedNeedlessly) {
      spell.blame(Reason.NEEDLESS_ELECTION);
    }
    if (observer.hasOneLeader()) {
      spell.endNanos = world.nowNanos();
      open = null;
      return;
    }
    if (observer.isIncumbentLost()) {
      spell.blame(Reason.FAILOVER);
    }
    if (quorumJudgedNanos != world.agenda.lastKeptNanos()) {
      quorumJudgedNanos = world.agenda.lastKeptNanos();
      spell.blame(observer.couldServe() ? Reason.STALL : Reason.LOST_QUORUM);
    }
  }

  private Reason leastReason() {
    return observer.lastCause() instanceof Cause.ByStep ? Reason.MAINTENANCE : Reason.STALL;
  }

  /** Every request waits a little. A wait counts if it met an outage or outlasted the timeout. */
  private void onClientsServed(long sinceNanos) {
    long nowNanos = world.nowNanos();
    long timeoutNanos = sinceNanos + workload().patience().timeoutNanos();
    List<Spell> met = spells.subList(outagesBefore(sinceNanos), spells.size());
    if (!met.isEmpty()) {
      Spell last = met.get(met.size() - 1);
      met.forEach(spell -> last.blame(spell.reason));
      long troubledNanos = Math.max(sinceNanos, Math.min(timeoutNanos, met.get(0).startNanos));
      waits.add(new Wait(sinceNanos, troubledNanos, nowNanos, last));
    } else if (nowNanos >= timeoutNanos) {
      waits.add(new Wait(sinceNanos, timeoutNanos, nowNanos, new Spell(sinceNanos, leastReason())));
    }
  }

  private Workload workload() {
    return Objects.requireNonNull(world.setup.workload());
  }

  /** For how long one leader has been serving. */
  long upNanos() {
    long sinceNanos = spells.isEmpty() ? 0 : spells.get(spells.size() - 1).endNanos;
    return Math.max(0, world.nowNanos() - sinceNanos);
  }

  int outages() {
    return spells.size();
  }

  int outagesBefore(long nanos) {
    int count = spells.size();
    while (count > 0 && spells.get(count - 1).endNanos > nanos) {
      count--;
    }
    return count;
  }

  void onJump(long nanos, long sampleNanos) {
    long fromNanos = world.agenda.nowNanos();
    jumps.put(world.nowNanos(), new Skim.Jump(fromNanos, fromNanos + nanos, sampleNanos));
  }

  public List<Skim.Jump> jumps() {
    return List.copyOf(jumps.values());
  }

  /** Ends the trial, and gives what kept the clients waiting or, without any, the cluster down. */
  public List<Downtime> downtimes() {
    List<Downtime> all = new ArrayList<>();
    if (world.setup.workload() == null || workload().demand() == null) {
      spells.forEach(
          spell ->
              layOut(new Wait(spell.startNanos, spell.startNanos, spell.endNanos, spell), all));
    } else {
      world.clients.stalledSinceNanos().ifPresent(this::onClientsServed);
      waits.forEach(wait -> layOut(wait, all));
    }
    return all;
  }

  /** An outage that fills a sample lasts through the jump. One within it recurs in the jump. */
  private void layOut(Wait wait, List<Downtime> into) {
    long startNanos = wait.startNanos;
    Reason reason = wait.cause.reason;
    long endNanos = Math.min(wait.endNanos, world.nowNanos());
    List<Spread> parts = new ArrayList<>();
    long partStartNanos = startNanos;
    for (Map.Entry<Long, Skim.Jump> entry : jumps.tailMap(startNanos, false).entrySet()) {
      long jumpNanos = entry.getKey();
      Skim.Jump jump = entry.getValue();
      long sampledNanos = jumpNanos - jump.sampleNanos();
      if (sampledNanos >= endNanos) {
        break;
      }
      long sharedNanos = Math.min(endNanos, jumpNanos) - Math.max(startNanos, sampledNanos);
      Spread inJump = jump.scaled((double) sharedNanos);
      boolean isSampled = wait.troubledNanos < jumpNanos;
      if (isSampled && sharedNanos == jump.sampleNanos()) {
        parts.add(inJump);
      } else if (isSampled) {
        Spread onsets = jump.scaled(startNanos >= sampledNanos ? 1 : 0);
        into.add(new Downtime(reason, endNanos - startNanos, onsets, List.of(inJump), true));
      }
      if (jumpNanos < endNanos) {
        parts.add(simulated(partStartNanos, jumpNanos));
        partStartNanos = jumpNanos;
      }
    }
    if (endNanos > partStartNanos) {
      parts.add(simulated(partStartNanos, endNanos));
      long lengthNanos = Math.round(parts.stream().mapToDouble(Spread::amount).sum());
      into.add(new Downtime(reason, lengthNanos, Spread.once(onAgenda(startNanos)), parts, false));
    }
  }

  private Spread simulated(long startNanos, long endNanos) {
    long nanos = endNanos - startNanos;
    return new Spread(onAgenda(startNanos), onAgenda(startNanos) + nanos, (double) nanos);
  }

  public List<Spread> needlessElections() {
    List<Spread> all = new ArrayList<>();
    for (long nanos : electionsNanos) {
      all.add(Spread.once(onAgenda(nanos)));
      Map.Entry<Long, Skim.Jump> next = jumps.higherEntry(nanos);
      if (next != null && nanos >= next.getKey() - next.getValue().sampleNanos()) {
        all.add(next.getValue().scaled(1));
      }
    }
    return all;
  }

  private long onAgenda(long nanos) {
    Map.Entry<Long, Skim.Jump> last = jumps.floorEntry(nanos);
    return last == null ? nanos : last.getValue().toNanos() + nanos - last.getKey();
  }
}
