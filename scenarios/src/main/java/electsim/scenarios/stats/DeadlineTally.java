package electsim.scenarios.stats;

import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.scenarios.results.Result;
import java.io.Serializable;
import java.util.List;

/** How often the deadline was missed: by an outage, and by a trial as its clients saw it. */
final class DeadlineTally implements Serializable {
  private static final long serialVersionUID = 1;

  private final long limitNanos;
  private final Share lateOutages = new Share();
  private final Share lateTrials = new Share();

  DeadlineTally(long limitNanos) {
    this.limitNanos = limitNanos;
  }

  void add(Trial trial) {
    List<Outage> outages = trial.outages();
    long late = 0;
    for (int i = 0; i < outages.size(); i++) {
      late += outages.get(i).servingNanos() > limitNanos ? 1 : 0;
    }
    lateOutages.addTrial(late, outages.size());
    lateTrials.addTrial(trial.interruptionNanos() > limitNanos ? 1 : 0, 1);
  }

  void merge(DeadlineTally other) {
    lateOutages.merge(other.lateOutages);
    lateTrials.merge(other.lateTrials);
  }

  Result.Deadline result(boolean hasClients) {
    return new Result.Deadline(
        Time.toMillis((double) limitNanos),
        lateOutages.hits(),
        lateOutages.isEmpty() ? null : lateOutages.value(),
        lateOutages.isEmpty() ? null : lateOutages.interval(),
        hasClients
            ? new Result.LateTrials(lateTrials.hits(), lateTrials.value(), lateTrials.interval())
            : null);
  }
}
