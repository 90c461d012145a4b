package electsim.core.observer;

import electsim.core.result.Violation;
import electsim.core.result.Violations;
import electsim.core.trace.TraceEvent;

/** The invariants, and the violations that they have found. The observer tells each its news. */
final class Safety {
  final OneLeaderServes oneLeaderServes;
  final OneWinnerPerTerm oneWinnerPerTerm;
  final LeadersKeepWrites leadersKeepWrites;
  final CommittedLogsAgree committedLogsAgree;

  private final WorldView world;
  private Violations found = Violations.NONE;

  @SuppressWarnings("NullAway") // The invariants keep this, and use it only once it is whole.
  Safety(WorldView world) {
    this.world = world;
    oneLeaderServes = new OneLeaderServes(this);
    oneWinnerPerTerm = new OneWinnerPerTerm(this);
    leadersKeepWrites = new LeadersKeepWrites(this, world);
    committedLogsAgree = new CommittedLogsAgree(this);
  }

  Violations found() {
    return found;
  }

  void forgetViolations() {
    found = Violations.NONE;
  }

  void violated(Violation violation) {
    found = found.with(violation);
  }

  /** Records a violation that a trace would not otherwise show. */
  void violated(Violation violation, String description) {
    violated(violation);
    world.trace(new TraceEvent.Violated(world.nowNanos(), violation, description));
  }

  void reset() {
    forgetViolations();
    oneLeaderServes.reset();
    oneWinnerPerTerm.reset();
    leadersKeepWrites.reset();
    committedLogsAgree.reset();
  }
}
