package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.List;

/**
 * One step of a {@link Procedure}. Its nodes are taken one at a time, each once.
 *
 * @param targets empty for a wait
 * @param thenNanos how long the operator waits after each node, or {@link #UNTIL_HEALTHY}
 * @param timeoutNanos how long the operator waits for the cluster at each node before giving up
 */
public record Step(
    Action action, List<Target> targets, Order order, long thenNanos, long timeoutNanos) {
  /** Until a leader serves, and every running member follows it and has caught up. */
  public static final long UNTIL_HEALTHY = -1;

  public static final long DEFAULT_TIMEOUT_NANOS = 5 * Time.MINUTE;

  /** What is done to each node. */
  public sealed interface Action {
    /** The step's {@code do} in a scenario. */
    String verb();
  }

  /** Stops the process, which stays down until a later step starts it. */
  public record Stop(Effect.How how) implements Action {
    public Stop {
      require(how != Effect.How.PAUSE, "how", "must be shutdown, kill or crash");
    }

    @Override
    public String verb() {
      return "stop";
    }
  }

  /** Starts the process from its disk. */
  public record Start() implements Action {
    @Override
    public String verb() {
      return "start";
    }
  }

  /** Stops the process, and starts it so long after it has gone, with an empty disk if wiped. */
  public record Restart(Stop stop, long downNanos, boolean wipe) implements Action {
    public static final Restart DEFAULT =
        new Restart(new Stop(Effect.How.SHUTDOWN), 5 * Time.SECOND, false);

    @Override
    public String verb() {
      return "restart";
    }
  }

  /** Asks the leader to add a voter or an observer. It does not start the process. */
  public record Add(boolean voter) implements Action {
    @Override
    public String verb() {
      return "add";
    }
  }

  /** Asks the leader to make an observer a voter. */
  public record Promote() implements Action {
    @Override
    public String verb() {
      return "promote";
    }
  }

  /** Asks the leader to remove a member. */
  public record Remove() implements Action {
    @Override
    public String verb() {
      return "remove";
    }
  }

  /** Asks the leader to hand over to the node. */
  public record Transfer() implements Action {
    @Override
    public String verb() {
      return "transfer";
    }
  }

  /** Does nothing, for so long. */
  public record Wait(long nanos) implements Action {
    @Override
    public String verb() {
      return "wait";
    }
  }

  /** Which of a step's nodes is taken next. */
  public enum Order {
    /** Always a node that does not lead, while there is one. */
    LEADER_LAST,
    /** The leader, then the others by id. */
    LEADER_FIRST,
    ID,
    REVERSE_ID
  }

  public Step {
    targets = List.copyOf(targets);
    require(
        !targets.contains(Target.Word.EACH),
        "target",
        "cannot be \"each\" in a procedure; \"all\" takes the members one at a time");
    require(timeoutNanos > 0, "timeout", "must be above zero");
  }

  /** The action with every default. */
  public static Step of(Action action, Target... targets) {
    return new Step(
        action, List.of(targets), Order.LEADER_LAST, UNTIL_HEALTHY, DEFAULT_TIMEOUT_NANOS);
  }

  public Step inOrder(Order other) {
    return new Step(action, targets, other, thenNanos, timeoutNanos);
  }

  /** Waits so long after each node, healthy or not. */
  public Step then(long nanos) {
    return new Step(action, targets, order, nanos, timeoutNanos);
  }

  public Step givingUpAfter(long nanos) {
    return new Step(action, targets, order, thenNanos, nanos);
  }
}
