package electsim.experiments.check;

import electsim.core.model.Step;
import electsim.core.model.Time;
import electsim.core.result.ProcedureFigures.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The procedures that are one step simpler than a drawn one, the boldest first. A step that others
 * rely on goes only with all that follow it: to wipe a node without first removing it would fail
 * too, but by the operator's fault.
 */
final class SimplerSteps {
  private SimplerSteps() {}

  /** Simplifies steps that, when last run, took these turns. */
  static List<List<Step>> of(List<Step> steps, List<Turn> turns) {
    List<List<Step>> simpler = new ArrayList<>();
    for (int dropped = steps.size(); dropped > 0; dropped /= 2) {
      simpler.add(steps.subList(0, steps.size() - dropped));
    }
    for (int count = steps.size() / 2; count > 0; count /= 2) {
      for (int from = 0; from + count < steps.size(); from += count) {
        List<Step> idle = steps.subList(from, from + count);
        if (idle.stream().allMatch(step -> step.optional() || isWait(step))) {
          long nanos =
              beginNanos(turns, from + count).orElse(0) - beginNanos(turns, from).orElse(0);
          simpler.add(waitingInstead(steps, from, from + count, Math.max(0, nanos)));
        }
      }
    }
    for (int index = 0; index < steps.size(); index++) {
      if (steps.get(index).action() instanceof Step.Wait wait) {
        simpler.add(waitingInstead(steps, index, index + 1, 0));
        for (long unit = Timing.leadingUnit(wait.nanos()); unit >= Time.MICROSECOND; unit /= 10) {
          simpler.add(waitingInstead(steps, index, index + 1, wait.nanos() / unit * unit));
        }
      }
    }
    return simpler.stream().filter(other -> !other.equals(steps)).distinct().toList();
  }

  static boolean isWait(Step step) {
    return step.action() instanceof Step.Wait;
  }

  /** When the step of this index began, if it did. */
  static OptionalLong beginNanos(List<Turn> turns, int index) {
    return turns.stream()
        .filter(turn -> turn.step() == index + 1)
        .mapToLong(Turn::beginNanos)
        .findFirst();
  }

  /** Puts one wait in the place of some steps, so that the later ones can keep their times. */
  private static List<Step> waitingInstead(List<Step> steps, int from, int to, long nanos) {
    if (from > 0 && steps.get(from - 1).action() instanceof Step.Wait before) {
      return waitingInstead(steps, from - 1, to, nanos + before.nanos());
    }
    if (to < steps.size() && steps.get(to).action() instanceof Step.Wait after) {
      return waitingInstead(steps, from, to + 1, nanos + after.nanos());
    }
    List<Step> changed = new ArrayList<>(steps.subList(0, from));
    if (nanos > 0) {
      changed.add(Step.of(new Step.Wait(nanos)));
    }
    changed.addAll(steps.subList(to, steps.size()));
    return List.copyOf(changed);
  }
}
