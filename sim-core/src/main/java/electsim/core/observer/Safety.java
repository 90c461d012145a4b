package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.result.Violation;
import electsim.core.result.Violations;
import electsim.core.trace.TraceEvent;

/** Every invariant as one, and the violations that they have found. */
final class Safety implements Invariant {
  private final WorldView world;
  private final Invariant[] invariants;
  private Violations found = Violations.NONE;

  @SuppressWarnings("NullAway") // The invariants keep this, and use it only once it is whole.
  Safety(WorldView world) {
    this.world = world;
    this.invariants =
        new Invariant[] {
          new OneLeaderServes(this),
          new OneWinnerPerTerm(this),
          new LeadersKeepWrites(this, world),
          new CommittedLogsAgree(this)
        };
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

  @Override
  public void reset() {
    forgetViolations();
    for (Invariant invariant : invariants) {
      invariant.reset();
    }
  }

  @Override
  public void onWin(Belief winner) {
    for (Invariant invariant : invariants) {
      invariant.onWin(winner);
    }
  }

  @Override
  public void onServing(Belief leader) {
    for (Invariant invariant : invariants) {
      invariant.onServing(leader);
    }
  }

  @Override
  public void onServingCount(int leaders, long nowNanos) {
    for (Invariant invariant : invariants) {
      invariant.onServingCount(leaders, nowNanos);
    }
  }

  @Override
  public void onAcknowledged(Log write) {
    for (Invariant invariant : invariants) {
      invariant.onAcknowledged(write);
    }
  }

  @Override
  public void onApplied(Belief node, Log committed) {
    for (Invariant invariant : invariants) {
      invariant.onApplied(node, committed);
    }
  }

  @Override
  public void onEnd(long nowNanos) {
    for (Invariant invariant : invariants) {
      invariant.onEnd(nowNanos);
    }
  }
}
