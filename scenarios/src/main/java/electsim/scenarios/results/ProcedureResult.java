package electsim.scenarios.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a case's procedure. A trial that is neither completed nor stuck ended first.
 *
 * @param completed the trials in which every step was taken
 * @param stuck the trials in which the operator gave up
 * @param durationMs of each round of the steps; unfinished unless the round was completed
 * @param tolerance over the trials, each at its weakest moment
 * @param stuckAt where and why the operator gave up, the commonest first
 * @param remarks what went amiss without holding up the operator, likewise
 * @param steps each node's turn in each step, in order
 */
public record ProcedureResult(
    long completed,
    long stuck,
    Statistic durationMs,
    Tolerance tolerance,
    List<Mishap> stuckAt,
    List<Mishap> remarks,
    List<Turn> steps) {

  /**
   * One node's turn in a step. Its times count from the start of the procedure, and its costs are
   * those that fell between them.
   *
   * @param step counts from 1
   * @param turn which of the step's nodes it is, from 1
   * @param nodes the ids that took this turn in some trial
   * @param leader how many times the node was the leader, out of {@code beginMs.count}
   * @param clientOutageMs the longest time without a successful write; null without requests
   */
  public record Turn(
      int step,
      int turn,
      @JsonProperty("do") String verb,
      List<Integer> nodes,
      long leader,
      Statistic beginMs,
      Statistic endMs,
      Statistic unavailableMs,
      @Nullable Statistic clientOutageMs,
      @Nullable Statistic failedRequests,
      Tolerance tolerance) {}

  /**
   * How many more voters could have failed, whichever they were, and still left a quorum. It is -1
   * where there was no quorum as it was. The parts are null if nothing was measured.
   */
  public record Tolerance(@Nullable Integer min, @Nullable Integer p50) {}

  /**
   * Something that went wrong in so many trials, in the words of the first of them.
   *
   * @param action such as "add 4"
   */
  public record Mishap(int step, String action, String reason, long trials, long firstTrial)
      implements Serializable {}
}
