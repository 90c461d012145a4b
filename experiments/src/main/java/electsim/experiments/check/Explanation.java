package electsim.experiments.check;

import electsim.core.api.Membership;
import electsim.core.engine.Simulator;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.result.ProcedureFigures.Stuck;
import electsim.core.result.Trial;
import electsim.core.trace.Role;
import electsim.core.trace.TraceEvent;
import electsim.reports.table.Format;
import electsim.scenarios.Case;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Replays a counterexample, and says in one sentence what it does and what goes wrong. */
final class Explanation {
  private final Failure failure;
  private final Map<Integer, Integer> followed = new TreeMap<>();
  private @Nullable String firstSign;
  private Membership members = Membership.NONE;
  private List<Integer> leaders = List.of();

  private Explanation(Failure failure) {
    this.failure = failure;
  }

  static String of(Testbed testbed, Schedule schedule, Failure failure) {
    String operator =
        testbed.hasOwnProcedure()
            ? " during the procedure"
            : Wording.steps(schedule.steps(), testbed.run(schedule).turns());
    Case counterexample = testbed.write(schedule).check().cases().get(0);
    return "%s%s, %s."
        .formatted(
            Wording.faults(schedule.faults()),
            operator,
            new Explanation(failure).replay(counterexample));
  }

  private String replay(Case counterexample) {
    members = counterexample.cluster().membership();
    Trial trial;
    try {
      trial =
          new Simulator(counterexample.setup(), counterexample.protocol())
              .trace(counterexample.seed(), Schedule.TRIAL, this::hear);
    } catch (RuntimeException thrown) {
      if (failure != Failure.EXCEPTION) {
        throw thrown;
      }
      return "the simulation throws " + thrown;
    }
    if (!Failure.in(trial).contains(failure)) {
      throw new IllegalStateException(
          "a counterexample does not replay; is " + counterexample.type() + " deterministic?");
    }
    if (failure == Failure.NO_RECOVERY || failure == Failure.STRANDED_NODE) {
      String grace = Time.format(Simulator.graceNanos(counterexample.protocol()));
      return "%s %s after the %s".formatted(lack(), grace, lastEvent(counterexample.setup()));
    }
    if (failure == Failure.STUCK_PROCEDURE) {
      Stuck stuck = Objects.requireNonNull(Objects.requireNonNull(trial.procedure()).stuck());
      return "step %s (%s) is stuck: %s".formatted(stuck.step(), stuck.action(), stuck.reason());
    }
    if (failure != Failure.SPLIT_BRAIN) {
      return Objects.requireNonNull(firstSign);
    }
    return trial.violations().splitBrainAtEnd()
        ? firstSign + ", and the split outlasts the faults"
        : firstSign + ", for " + Wording.rounded(trial.leadership().splitBrainNanos()) + " in all";
  }

  private static String lastEvent(Setup setup) {
    if (!setup.procedure().isEmpty()) {
      return "last fault or step";
    }
    return setup.faults().isEmpty() ? "start" : "last fault";
  }

  private String lack() {
    if (leaders.isEmpty()) {
      return "no leader is serving";
    }
    if (failure == Failure.NO_RECOVERY) {
      return "leader " + leaders.get(0) + " has yet to complete a new write";
    }
    List<String> stranded =
        followed.entrySet().stream()
            .filter(node -> members.contains(node.getKey()))
            .filter(node -> !node.getValue().equals(leaders.get(0)))
            .map(node -> "node " + node.getKey())
            .toList();
    return "leader %d serves without %s"
        .formatted(leaders.get(0), stranded.isEmpty() ? "some node" : Format.list(stranded));
  }

  private void hear(TraceEvent event) {
    String sign = null;
    if (event instanceof TraceEvent.StateChanged change) {
      if (change.role() == Role.DOWN) {
        followed.remove(change.node());
      } else {
        followed.put(change.node(), change.leader());
      }
    } else if (event instanceof TraceEvent.MembershipChanged change) {
      members = change.membership();
    } else if (event instanceof TraceEvent.ServingChanged change) {
      leaders = change.leaders();
      if (failure == Failure.SPLIT_BRAIN && leaders.size() > 1) {
        List<String> ids = leaders.stream().sorted().map(String::valueOf).toList();
        sign = "nodes " + Format.list(ids) + " serve as leaders together";
      }
    } else if (event instanceof TraceEvent.Violated violated && failure.is(violated.violation())) {
      sign = violated.description();
    }
    if (firstSign == null && sign != null && event.atNanos() >= 0) {
      firstSign =
          sign
              + (failure == Failure.SPLIT_BRAIN ? " from " : " at ")
              + Wording.rounded(event.atNanos());
    }
  }
}
