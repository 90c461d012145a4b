package electsim.core.observer;

import electsim.core.result.Violation;

/** No two leaders serve at once. Two between the events of one instant have not served together. */
final class OneLeaderServes {
  private final Safety safety;
  private boolean split;
  private long sinceNanos;

  OneLeaderServes(Safety safety) {
    this.safety = safety;
  }

  void reset() {
    split = false;
  }

  void onServingCount(int leaders, long nowNanos) {
    if (split && nowNanos > sinceNanos) {
      safety.violated(Violation.SPLIT_BRAIN);
    }
    split = leaders > 1;
    sinceNanos = Math.max(0, nowNanos);
  }

  void onEnd(long nowNanos) {
    if (split) {
      safety.violated(Violation.SPLIT_BRAIN);
      safety.violated(Violation.SPLIT_BRAIN_AT_END);
    }
  }
}
