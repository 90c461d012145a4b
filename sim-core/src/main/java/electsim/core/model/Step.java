package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.List;
import java.util.Locale;

/**
 * One step of a {@link Procedure}. Its nodes are taken one at a time, each once.
 *
 * @param targets empty for a wait
 * @param thenNanos how long the operator waits after each node, or {@link #UNTIL_HEALTHY} or {@link
 *     #UNTIL_WHOLE}
 * @param timeoutNanos how long the operator waits for the cluster at each node before giving up
 * @param optional whether the operator then goes on regardless, as a script that ignores errors
 *     does
 */
public record Step(
    Action action,
    List<Target> targets,
    Order order,
    long thenNanos,
    long timeoutNanos,
    boolean optional) {
  /** Until a leader serves, and every running member follows it and has caught up. */
  public static final long UNTIL_HEALTHY = -1;

  /** As {@link #UNTIL_HEALTHY}, and every member runs that the operator has not stopped. */
  public static final long UNTIL_WHOLE = -2;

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

  /** Asks the leader to change the members, or to hand over. It starts and stops no process. */
  public record Request(AdminRequest.Kind kind) implements Action {
    public boolean adds() {
      return kind == AdminRequest.Kind.ADD_VOTER || kind == AdminRequest.Kind.ADD_OBSERVER;
    }

    @Override
    public String verb() {
      return adds() ? "add" : kind.name().toLowerCase(Locale.ROOT);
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
    require(
        !(action instanceof Request request && request.adds())
            || targets.stream().noneMatch(Target.Word.class::isInstance),
        "target",
        "must name the new members by id or by site, since the words choose among present ones");
    require(timeoutNanos > 0, "timeout", "must be above zero");
  }

  /** The action with every default. */
  public static Step of(Action action, Target... targets) {
    return new Step(
        action, List.of(targets), Order.LEADER_LAST, UNTIL_HEALTHY, DEFAULT_TIMEOUT_NANOS, false);
  }

  public static Step asking(AdminRequest.Kind kind, int id) {
    return of(new Request(kind), new Target.Id(id));
  }

  public Step inOrder(Order other) {
    return new Step(action, targets, other, thenNanos, timeoutNanos, optional);
  }

  /** Waits so long after each node, healthy or not. */
  public Step then(long nanos) {
    return new Step(action, targets, order, nanos, timeoutNanos, optional);
  }

  public Step givingUpAfter(long nanos) {
    return new Step(action, targets, order, thenNanos, nanos, optional);
  }

  public Step asOptional() {
    return new Step(action, targets, order, thenNanos, timeoutNanos, true);
  }
}
