package electsim.experiments.check;

import electsim.core.engine.Simulator;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.reports.table.Format;
import electsim.scenarios.Case;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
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
  private List<Integer> leaders = List.of();

  private Explanation(Failure failure) {
    this.failure = failure;
  }

  static String of(Case counterexample, Failure failure) {
    List<String> faults = counterexample.setup().faults().stream().map(Explanation::fault).toList();
    String cause = faults.isEmpty() ? "With no fault at all" : "With " + Format.list(faults);
    return cause + ", " + new Explanation(failure).replay(counterexample) + ".";
  }

  private String replay(Case counterexample) {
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
      boolean faultless = counterexample.setup().faults().isEmpty();
      return lack() + " five minutes after the " + (faultless ? "start" : "last fault");
    }
    if (failure != Failure.SPLIT_BRAIN) {
      return Objects.requireNonNull(firstSign);
    }
    return trial.violations().splitBrainAtEnd()
        ? firstSign + ", and the split outlasts the faults"
        : firstSign + ", for " + rounded(trial.leadership().splitBrainNanos()) + " in all";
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
            .filter(node -> !node.getValue().equals(leaders.get(0)))
            .map(node -> "node " + node.getKey())
            .toList();
    return "leader %d serves without %s"
        .formatted(leaders.get(0), stranded.isEmpty() ? "some node" : Format.list(stranded));
  }

  private void hear(TraceEvent event) {
    String sign = null;
    if (event instanceof TraceEvent.StateChanged change) {
      followed.put(change.node(), change.leader());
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
          sign + (failure == Failure.SPLIT_BRAIN ? " from " : " at ") + rounded(event.atNanos());
    }
  }

  private static String rounded(long nanos) {
    return Time.format(new BigDecimal(nanos, new MathContext(4)).longValue());
  }

  private static String fault(Fault fault) {
    String repeats =
        fault.every() == null
            ? ""
            : ", "
                + Simplifications.occurrences(fault)
                + " times, every "
                + Time.format(fault.every().medianNanos());
    return "%s (at %s for %s%s)"
        .formatted(
            effect(fault.effect()),
            Time.format(Simplifications.at(fault)),
            Time.format(Simplifications.length(fault)),
            repeats);
  }

  private static String effect(Effect effect) {
    if (effect instanceof Effect.Partition partition) {
      List<String> sides = partition.groups().stream().map(Explanation::nodes).toList();
      return "a partition around " + String.join(" and another around ", sides);
    }
    if (effect instanceof Effect.Cut cut) {
      String what = cut.loss() == 1 ? "a cut" : Math.round(100 * cut.loss()) + "% loss";
      return what
          + (cut.oneWay() ? " one way from " : " between ")
          + nodes(cut.from())
          + (cut.oneWay() ? " to " : " and ")
          + nodes(cut.to());
    }
    String where = nodes(effect.targets());
    if (effect instanceof Effect.SlowNetwork slow) {
      return (slow.loss() > 0 ? "a slow, lossy network at " : "a slow network at ") + where;
    }
    if (effect instanceof Effect.SlowDisk slow) {
      return (slow.fsync() == null ? "a stalled disk on " : "a slow disk on ") + where;
    }
    return "a " + effect.type() + " of " + where;
  }

  private static String nodes(List<Target> targets) {
    List<String> names = new ArrayList<>();
    for (Target target : targets) {
      if (target instanceof Target.Id node) {
        names.add("node " + node.id());
      } else if (target instanceof Target.Site site) {
        names.add("site " + site.name());
      } else {
        names.add(word((Target.Word) target));
      }
    }
    return Format.list(names);
  }

  private static String word(Target.Word word) {
    return switch (word) {
      case LEADER -> "the leader";
      case FOLLOWER -> "a follower";
      case FOLLOWERS -> "all followers";
      case RANDOM -> "a random node";
      case ALL -> "all nodes";
      case EACH -> "each node";
    };
  }
}
