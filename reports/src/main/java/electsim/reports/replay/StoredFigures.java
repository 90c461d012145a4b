package electsim.reports.replay;

import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;

/**
 * Holds a trial that was run again against its stored result, which may come from a build whose
 * models differed, or which read the same scenario otherwise.
 */
final class StoredFigures {
  private StoredFigures() {}

  /** Whether the trial could be the one that went into the result. */
  static boolean admit(Result result, Trial trial) {
    Long violating = result.notableTrials().violation();
    boolean sameSafety =
        trial.violations().any()
            ? violating != null && violating <= trial.number()
            : violating == null || violating != trial.number();
    return sameSafety
        && result.hasRequests() == (trial.requests() != null)
        && (trial.number() != result.notableTrials().worst() || isTheWorst(result, trial))
        && spans(result.messages(), (double) trial.traffic().messages())
        && spans(result.leaderChanges(), (double) trial.leadership().leaderChanges())
        && spansTime(result.simulatedMs(), trial.simulatedNanos())
        && spansTime(result.unavailableMs(), trial.leadership().unavailableNanos())
        && spansTime(result.splitBrainMs(), trial.leadership().splitBrainNanos());
  }

  private static boolean isTheWorst(Result result, Trial trial) {
    Statistic ranked = result.headline();
    Double longestMs = ranked.max();
    return longestMs == null
        ? trial.interruptionNanos() == (ranked.count() == 0 ? 0 : Outage.UNFINISHED)
        : Math.abs(trial.interruptionNanos() - Time.millis(longestMs)) <= Time.MICROSECOND;
  }

  private static boolean spansTime(Statistic stored, long nanos) {
    return spans(stored, Time.toMillis((double) nanos));
  }

  private static boolean spans(Statistic stored, double value) {
    double rounding = 0.001;
    return stored.min() != null
        && stored.max() != null
        && value >= stored.min() - rounding
        && value <= stored.max() + rounding;
  }
}
