package electsim.experiments.check;

import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.reports.table.Format;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Puts a schedule into words. */
final class Wording {
  private static final int MOST_STEPS_TOLD = 8;

  private Wording() {}

  /** Such as "With a crash of the leader (at 0ms for 1s)". */
  static String faults(List<Fault> faults) {
    return faults.isEmpty()
        ? "With no fault at all"
        : "With " + Format.list(faults.stream().map(Wording::fault).toList());
  }

  /** Such as ", while an operator removes node 3 (at 2ms)"; empty if there are no steps. */
  static String steps(List<Step> steps, List<Turn> turns) {
    List<String> deeds = new ArrayList<>();
    for (int index = 0; index < steps.size(); index++) {
      if (!SimplerSteps.isWait(steps.get(index))) {
        String when =
            SimplerSteps.beginNanos(turns, index).stream()
                .mapToObj(nanos -> " (at " + rounded(nanos) + ")")
                .findAny()
                .orElse("");
        deeds.add(step(steps.get(index)) + when);
      }
    }
    if (deeds.isEmpty()) {
      return "";
    }
    return ", while an operator "
        + (deeds.size() > MOST_STEPS_TOLD
            ? "takes " + deeds.size() + " steps"
            : Format.list(deeds));
  }

  private static String step(Step step) {
    String whom = nodes(step.targets());
    if (step.action() instanceof Step.Request request) {
      return switch (request.kind()) {
        case TRANSFER -> "asks for a hand-over to " + whom;
        case ADD_OBSERVER -> "asks to add " + whom + " as an observer";
        case ADD_VOTER, PROMOTE, REMOVE -> "asks to " + request.verb() + " " + whom;
      };
    }
    boolean wipes = step.action() instanceof Step.Restart restart && restart.wipe();
    return (wipes ? "wipes and " : "") + step.action().verb() + "s " + whom;
  }

  static String rounded(long nanos) {
    return Time.format(new BigDecimal(nanos, new MathContext(4)).longValue());
  }

  private static String fault(Fault fault) {
    String repeats =
        fault.every() == null
            ? ""
            : ", "
                + Timing.occurrences(fault)
                + " times, every "
                + Time.format(fault.every().medianNanos());
    return "%s (at %s for %s%s)"
        .formatted(
            effect(fault.effect()),
            Time.format(Timing.at(fault)),
            Time.format(Timing.length(fault)),
            repeats);
  }

  private static String effect(Effect effect) {
    if (effect instanceof Effect.Partition partition) {
      List<String> sides = partition.groups().stream().map(Wording::nodes).toList();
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
