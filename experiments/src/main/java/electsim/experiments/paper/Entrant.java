package electsim.experiments.paper;

import electsim.reports.chart.Estimate;
import electsim.reports.summary.Estimates;
import electsim.scenarios.Case;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Curve;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.WorkloadResult;
import java.util.function.Function;

/** One algorithm in one set-up, and how it did. */
record Entrant(Case subject, Result result) {
  String label() {
    return result.label();
  }

  EffectiveTimeouts timeouts() {
    return EffectiveTimeouts.of(subject);
  }

  Estimate mean(Function<Result, Statistic> figure) {
    return Estimates.mean(figure.apply(result));
  }

  Estimate median(Function<Result, Statistic> figure) {
    return Estimates.median(figure.apply(result));
  }

  /** The mean of what clients saw. */
  Estimate served(Function<WorkloadResult, Statistic> figure) {
    WorkloadResult workload = result.workload();
    if (workload == null) {
      throw new BadInput(result.title() + " needs a workload for this experiment");
    }
    return Estimates.mean(figure.apply(workload));
  }

  /** The length of a trial. */
  double seconds() {
    return mean(Result::simulatedMs).value() / 1000;
  }

  /** The share of outages that one round ended, rounded down to a hundredth. */
  double firstRoundShare() {
    Curve rounds = result.rounds().curve();
    if (rounds == null) {
      return Double.NaN;
    }
    double share = 0;
    for (int i = 0; i < rounds.size() && rounds.value(i) <= 1; i++) {
      share = rounds.share(i);
    }
    // The curve has a point at every hundredth, so this much of the share is exact.
    return Math.floor(100 * share + 1e-9) / 100;
  }
}
