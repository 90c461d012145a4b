package electsim.scenarios.stats;

import electsim.core.model.Time;
import electsim.core.result.Trial;
import electsim.scenarios.results.WorkloadResult;
import java.io.Serializable;

/** What clients saw, over many trials. */
final class WorkloadTally implements Serializable {
  private static final long serialVersionUID = 1;

  /** Rates are kept as whole millionths. */
  private static final long RATE_UNIT = 1_000_000;

  private final Histogram writesPerSecond = new Histogram();

  void add(Trial trial) {
    if (trial.simulatedNanos() > 0) {
      double seconds = (double) trial.simulatedNanos() / Time.SECOND;
      writesPerSecond.add(Math.round(trial.acknowledgedWrites() / seconds * RATE_UNIT));
    }
  }

  void merge(WorkloadTally other) {
    writesPerSecond.merge(other.writesPerSecond);
  }

  WorkloadResult result() {
    return new WorkloadResult(writesPerSecond.statistic(RATE_UNIT));
  }
}
