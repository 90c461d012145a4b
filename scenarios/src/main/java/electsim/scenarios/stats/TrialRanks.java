package electsim.scenarios.stats;

import electsim.scenarios.results.Result;
import java.io.Serializable;

/** Finds the median, the worst and the first violating trial, without keeping the trials. */
final class TrialRanks implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long NONE = Long.MAX_VALUE;

  private final Buckets counts = new Buckets();
  private final Buckets firstTrials = new Buckets();
  private long count;
  private long worst = 1;
  private long worstNanos = -1;
  private long firstViolation = NONE;

  /**
   * Takes a trial that had an outage or requests, with its longest interruption. Trials come in
   * ascending order.
   */
  void add(long trial, long longestNanos) {
    int bucket = Buckets.of(longestNanos);
    count++;
    if (counts.increment(bucket) == 0) {
      firstTrials.set(bucket, trial);
    }
    offerWorst(trial, longestNanos);
  }

  void addViolation(long trial) {
    firstViolation = Math.min(firstViolation, trial);
  }

  private void offerWorst(long trial, long nanos) {
    if (nanos > worstNanos || (nanos == worstNanos && trial < worst)) {
      worst = trial;
      worstNanos = nanos;
    }
  }

  void merge(TrialRanks other) {
    counts.merge(other.counts, Long::sum);
    firstTrials.merge(other.firstTrials, Math::min);
    count += other.count;
    offerWorst(other.worst, other.worstNanos);
    addViolation(other.firstViolation);
  }

  Result.NotableTrials result() {
    return new Result.NotableTrials(
        median(), worst, firstViolation == NONE ? null : firstViolation);
  }

  private long median() {
    long seen = 0;
    for (int bucket : counts.used()) {
      seen += counts.get(bucket);
      if (2 * seen >= count) {
        return firstTrials.get(bucket);
      }
    }
    return 1;
  }
}
