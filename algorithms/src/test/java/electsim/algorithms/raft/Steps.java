package electsim.algorithms.raft;

import electsim.algorithms.Trials;
import electsim.core.model.AdminRequest;
import electsim.core.model.Effect;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;

/** Steps of procedures, and what became of them. */
final class Steps {
  private Steps() {}

  static Step add(int id) {
    return Step.asking(AdminRequest.Kind.ADD_VOTER, id);
  }

  static Step addObserver(int id) {
    return Step.asking(AdminRequest.Kind.ADD_OBSERVER, id);
  }

  static Step promote(int id) {
    return Step.asking(AdminRequest.Kind.PROMOTE, id);
  }

  static Step remove(int id) {
    return Step.asking(AdminRequest.Kind.REMOVE, id);
  }

  static Step transfer(int id) {
    return Step.asking(AdminRequest.Kind.TRANSFER, id);
  }

  static Step start(int id) {
    return Step.of(new Step.Start(), new Target.Id(id));
  }

  static Step kill(int id) {
    return Step.of(new Step.Stop(Effect.How.KILL), new Target.Id(id));
  }

  static Step restart(Target target, double downSeconds) {
    return Step.of(
        new Step.Restart(new Step.Stop(Effect.How.SHUTDOWN), Time.seconds(downSeconds), false),
        target);
  }

  static Step wipe(int id) {
    return Step.of(
        new Step.Restart(new Step.Stop(Effect.How.KILL), Time.SECOND, true), new Target.Id(id));
  }

  static Step pause(double seconds) {
    return Step.of(new Step.Wait(Time.seconds(seconds))).then(0);
  }

  /** Gives up before the operator would ask again. */
  static Step once(Step step) {
    return step.givingUpAfter(Time.millis(999));
  }

  /** So many voters under node 1, and two spares. */
  static Setup.Builder cluster(int voters, Step... steps) {
    return Setup.voters(voters).spares(2).initialLeader(1).procedure(steps);
  }

  /** The reason for which the procedure got stuck; empty if it did not. */
  static String refusal(Trial trial) {
    return trial.procedure().stuck() == null ? "" : trial.procedure().stuck().reason();
  }

  /** How long a turn took, counting from 0. */
  static double millis(Trial trial, int turn) {
    Turn taken = trial.procedure().turns().get(turn);
    return Time.toMillis((double) (taken.endNanos() - taken.beginNanos()));
  }

  static String remark(Trial trial, int turn) {
    return trial.procedure().turns().get(turn).remark();
  }

  /** The serving leader's membership after the last change of trial 1. */
  static String lastMembership(Trials trials) {
    return trials.trace(1).stream()
        .filter(TraceEvent.MembershipChanged.class::isInstance)
        .map(event -> ((TraceEvent.MembershipChanged) event).membership().toString())
        .reduce("unchanged", (earlier, later) -> later);
  }

  /** When something that mentions these words first happened in a trial. */
  static double firstMillis(Trials trials, long trial, String words) {
    return trials.trace(trial).stream()
        .filter(event -> event.toString().contains(words))
        .mapToDouble(event -> Time.toMillis((double) event.atNanos()))
        .findFirst()
        .orElseThrow();
  }
}
