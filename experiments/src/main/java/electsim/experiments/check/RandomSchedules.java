package electsim.experiments.check;

import electsim.core.engine.Simulator;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.RandomFaults;
import electsim.core.model.Rng;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.scenarios.Case;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws one schedule. Some faults are aimed by a rehearsal: a trial is the same up to the moment at
 * which a fault is added to it, so the fault can meet an event that chance would hardly ever hit.
 */
final class RandomSchedules {
  /** Few writes leave logs equal, so that more nodes can win; many fall into narrow gaps. */
  private static final List<Integer> WRITES_PER_DETECTION = List.of(1, 4, 16);

  private static final double SHARE_WITH_A_PROCEDURE = 0.5;
  private static final double SHARE_OF_THOSE_WITH_RIVALS = 0.25;
  private static final double SHARE_WITH_AN_AMBUSH = 0.2;

  private final Testbed testbed;
  private final Case subject;
  private final long scaleNanos;
  private final Rng rng;

  private RandomSchedules(Testbed testbed, long number) {
    this.testbed = testbed;
    this.subject = testbed.subject();
    this.scaleNanos = Timing.scale(subject.protocol());
    this.rng = new Rng(Rng.derive(subject.seed(), number));
  }

  static Schedule draw(Testbed testbed, long number) {
    return new RandomSchedules(testbed, number).draw();
  }

  private Schedule draw() {
    double writesPerSecond = writesPerSecond();
    List<Fault> faults = faults(subject);
    Schedule schedule =
        new Schedule(faults, List.of(), writesPerSecond, rng.below(Schedule.SEED_BOUND));
    if (testbed.hasOwnProcedure()) {
      schedule = schedule.withFaults(Timing.delayed(faults, duringTheProcedure(schedule)));
    } else if (rng.chance(SHARE_WITH_A_PROCEDURE)) {
      Case cluster = testbed.withSpares();
      if (RandomProcedures.canHurry(cluster) && rng.chance(SHARE_OF_THOSE_WITH_RIVALS)) {
        return withRivals(schedule, cluster);
      }
      List<Fault> later = Timing.delayed(faults(cluster), time(-10, 0));
      schedule = schedule.withFaults(later).withSteps(RandomProcedures.draw(cluster, later, rng));
    }
    return rng.chance(SHARE_WITH_AN_AMBUSH) ? withAmbush(schedule, rng.chance(0.5)) : schedule;
  }

  private double writesPerSecond() {
    double perSecond =
        (double) rng.pick(WRITES_PER_DETECTION)
            * Time.SECOND
            / Math.max(scaleNanos, Time.millis(10));
    // Several writes must fit in the time that a cluster gets to recover.
    double floor = 10.0 * Time.SECOND / Simulator.graceNanos(subject.protocol());
    return new BigDecimal(Math.max(perSecond, floor), new MathContext(2)).doubleValue();
  }

  private List<Fault> faults(Case cluster) {
    return RandomFaults.draw(cluster.setup().members(), scaleNanos, rng);
  }

  /**
   * A moment in some node's turn. Each turn is as likely as the next, since a change of members is
   * over long before a restart is.
   */
  private long duringTheProcedure(Schedule schedule) {
    List<Turn> turns = testbed.run(schedule.withFaults(List.of())).turns();
    if (turns.isEmpty()) {
      return 0;
    }
    Turn turn = rng.pick(turns);
    long nanos =
        turn.endNanos() == Outage.UNFINISHED || rng.chance(0.5)
            ? turn.beginNanos() + (rng.chance(0.5) ? 1 : -1) * time(-10, 0)
            : rng.between(turn.beginNanos(), turn.endNanos());
    return Math.max(0, wholeMicros(nanos));
  }

  /**
   * The leader is cut off amid changes of members, and so is its successor as it wins. Each may
   * take a change that the other never hears of.
   */
  private Schedule withRivals(Schedule schedule, Case cluster) {
    Fault cutOff = Fault.isolate(Target.Word.LEADER).startingAt(time(-3, 0)).lasting(time(2, 2));
    return withAmbush(
        schedule.withFaults(List.of(cutOff)).withSteps(RandomProcedures.hasty(cluster, rng)), true);
  }

  /**
   * Adds a partition at the very moment of some win, so that the new leader has votes from nodes
   * that never hear from it.
   *
   * @param heals whether the other faults end then, so that the old leader is back in the game
   */
  private Schedule withAmbush(Schedule schedule, boolean heals) {
    List<Outage> elections =
        testbed.run(schedule).outages().stream()
            .filter(outage -> outage.isFinished() && outage.electedNanos() > 0)
            .toList();
    if (elections.isEmpty()) {
      return schedule;
    }
    Outage election = rng.pick(elections);
    long atNanos = wholeMicros(election.startNanos() + election.electedNanos());
    List<Target> side =
        testbed.clusterFor(schedule).setup().members().stream()
            .filter(member -> member.id() == election.winner() || rng.chance(0.5))
            .<Target>map(member -> new Target.Id(member.id()))
            .toList();
    List<Fault> faults =
        new ArrayList<>(heals ? Timing.endingAt(schedule.faults(), atNanos) : schedule.faults());
    faults.add(
        Fault.of(new Effect.Partition(List.of(side))).startingAt(atNanos).lasting(time(1, 3)));
    return schedule.withFaults(List.copyOf(faults));
  }

  private long time(int leastPower, int greatestPower) {
    return RandomFaults.scaled(scaleNanos, leastPower, greatestPower, rng);
  }

  private static long wholeMicros(long nanos) {
    return nanos / Time.MICROSECOND * Time.MICROSECOND;
  }
}
