package electsim.core.result;

import electsim.core.model.Member;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one trial's procedure.
 *
 * @param turns those of every round, in order
 * @param roundNanos how long each round took. One that got stuck is {@link Outage#UNFINISHED}, and
 *     so is a first one that the trial's end cut short.
 * @param stuck null unless the operator gave up
 */
public record ProcedureFigures(List<Turn> turns, List<Long> roundNanos, @Nullable Stuck stuck) {
  /**
   * One node's turn in a step, from the action until the operator goes on. Its times count from the
   * start of its round, and its costs are those that fell between them.
   *
   * @param step counts from 1
   * @param place which of the step's turns it is, from 1
   * @param node {@link Member#NOBODY} for a wait, or if there was none to take
   * @param led whether the node was the leader when its turn came
   * @param endNanos {@link Outage#UNFINISHED} if it never ended
   * @param unavailableNanos the time in an outage or in split brain
   * @param clients null unless clients made requests
   * @param tolerance the fewest further failures of voters, at any moment, that would still have
   *     left a quorum; -1 if there was none as it was
   * @param remark what went amiss without holding up the operator; empty if nothing did
   */
  public record Turn(
      int step,
      int place,
      String verb,
      int node,
      boolean led,
      long beginNanos,
      long endNanos,
      long unavailableNanos,
      @Nullable ClientCost clients,
      int tolerance,
      String remark) {
    public String action() {
      return ProcedureFigures.action(verb, node);
    }
  }

  /**
   * What a stretch of time cost clients.
   *
   * @param outageNanos the longest part of it in which a write was waiting and none succeeded
   */
  public record ClientCost(long outageNanos, long failedRequests) {}

  /**
   * Where the operator gave up.
   *
   * @param step counts from 1
   * @param action such as "add 4"
   * @param reason the system's last answer, or what the operator was waiting for
   */
  public record Stuck(int step, String action, String reason) {}

  /** Such as "restart 3", or "wait". */
  public static String action(String verb, int node) {
    return node == Member.NOBODY ? verb : verb + " " + node;
  }

  public boolean completed() {
    return !roundNanos.contains(Outage.UNFINISHED);
  }
}
