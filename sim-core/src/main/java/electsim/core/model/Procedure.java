package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.List;

/**
 * What an operator does to the cluster, step by step.
 *
 * @param everyNanos from the start of one round of the steps to the start of the next, which never
 *     overtakes it; 0 for just one round
 * @param firstNanos when the first round starts
 */
public record Procedure(List<Step> steps, long everyNanos, long firstNanos) {
  public static final Procedure NONE = of();

  public Procedure {
    steps = List.copyOf(steps);
    require(everyNanos == 0 || !steps.isEmpty(), "procedureEvery", "needs a \"procedure\"");
  }

  /** From time zero. */
  public Procedure(List<Step> steps, long everyNanos) {
    this(steps, everyNanos, 0);
  }

  public static Procedure of(Step... steps) {
    return new Procedure(List.of(steps), 0);
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  public boolean recurs() {
    return everyNanos > 0;
  }
}
