package electsim.experiments.tune;

import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.result.Cause;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * One way of losing the leader, whose failover is to be fast.
 *
 * @param faults each happens once, and the first at time zero
 * @param assumed whether the scenario has none, so that a silent leader stands in
 */
record Loss(String name, List<Fault> faults, boolean assumed) {
  /** The faults of a setup that are failures and not background; none if they spare the leader. */
  static List<Fault> among(Setup setup) {
    List<Fault> failures = setup.faults().stream().filter(Loss::isFailure).toList();
    boolean hitsLeader =
        failures.stream()
            .flatMap(fault -> fault.effect().targets().stream())
            .anyMatch(target -> mayLead(target, setup));
    return hitsLeader ? failures : List.of();
  }

  static Loss of(String where, Setup setup) {
    List<Fault> failures = among(setup);
    if (failures.isEmpty()) {
      Fault crash = Fault.stop(Effect.How.CRASH, Target.Word.LEADER);
      return new Loss("silent leader", List.of(crash), true);
    }
    long firstNanos = failures.stream().mapToLong(f -> f.at().medianNanos()).min().orElseThrow();
    List<Fault> faults = failures.stream().map(fault -> once(fault, firstNanos)).toList();
    String types = String.join(" and ", faults.stream().map(f -> f.effect().type()).toList());
    return new Loss(where.isEmpty() ? types : where, faults, false);
  }

  private static Fault once(Fault fault, long earlierNanos) {
    Distribution at = Distribution.constant(fault.at().medianNanos() - earlierNanos);
    return new Fault(fault.effect(), at, fault.length(), null, Fault.FOR_EVER);
  }

  private static boolean isFailure(Fault fault) {
    boolean dies = fault.effect() instanceof Effect.Stop stop && stop.how() != Effect.How.PAUSE;
    boolean parts = fault.effect() instanceof Effect.Partition;
    return fault.isPermanentStop() || (fault.every() == null && (dies || parts));
  }

  private static boolean mayLead(Target target, Setup setup) {
    if (target instanceof Target.Id node) {
      return setup.initialLeader() == Member.NOBODY || setup.initialLeader() == node.id();
    }
    return target != Target.Word.FOLLOWER && target != Target.Word.FOLLOWERS;
  }

  long lastNanos() {
    return faults.stream().mapToLong(fault -> fault.at().medianNanos()).max().orElseThrow();
  }

  /** The longest of the outages that these faults began, which are each one's first. */
  OptionalLong failoverNanos(Trial trial) {
    Set<Cause> causes = new HashSet<>();
    long longest = Outage.ABSENT;
    for (Outage outage : trial.outages()) {
      boolean ours = faults.stream().anyMatch(outage.cause()::isBy);
      if (ours && causes.add(outage.cause())) {
        longest = Math.max(longest, outage.servingNanos());
      }
    }
    return longest == Outage.ABSENT ? OptionalLong.empty() : OptionalLong.of(longest);
  }
}
