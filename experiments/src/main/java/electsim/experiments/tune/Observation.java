package electsim.experiments.tune;

import electsim.core.result.Downtime;
import electsim.core.result.Skim;
import electsim.core.result.Spread;
import electsim.core.result.Trial;
import electsim.core.result.Violations;

/**
 * What was seen of a cluster whose leader never failed.
 *
 * @param exposureNanos the time that it stands for: more than was simulated if calm was skipped
 * @param elections the needless ones
 * @param squares the sum of the squares of each trial's elections
 * @param outages all of them, those that the leader rode out included
 * @param violations trials with split brain or a lost write
 */
record Observation(
    long trials,
    long events,
    double simulatedNanos,
    double exposureNanos,
    long elections,
    double squares,
    long outages,
    long violations) {
  static final Observation NONE = new Observation(0, 0, 0, 0, 0, 0, 0, 0);

  static Observation of(Trial trial, Background background) {
    return ofOne(
        trial.events(),
        trial.simulatedNanos(),
        trial.simulatedNanos(),
        background.needlessElections(trial),
        trial.outages().size(),
        trial.violations());
  }

  /** A stall that has not ended long after the last fault counts as an election. */
  static Observation of(Skim skim, Background.Skimmed skimmed) {
    long endNanos = skimmed.setup().durationNanos();
    boolean stuck =
        skim.downtimes().stream()
            .filter(each -> each.reason() == Downtime.Reason.STALL && !each.inferred())
            .anyMatch(each -> each.nanosWithin(endNanos - 1, endNanos) > 0);
    double elections = skim.needlessElections().stream().mapToDouble(Spread::amount).sum();
    return ofOne(
        skim.events(),
        skim.simulatedNanos(),
        skimmed.windowNanos(),
        Math.round(elections) + (stuck ? 1 : 0),
        skim.downtimes().size(),
        skim.violations());
  }

  private static Observation ofOne(
      long events,
      long simulatedNanos,
      long exposureNanos,
      long elections,
      long outages,
      Violations violations) {
    return new Observation(
        1,
        events,
        simulatedNanos,
        exposureNanos,
        elections,
        (double) elections * elections,
        outages,
        violations.any() ? 1 : 0);
  }

  Observation plus(Observation more) {
    return new Observation(
        trials + more.trials,
        events + more.events,
        simulatedNanos + more.simulatedNanos,
        exposureNanos + more.exposureNanos,
        elections + more.elections,
        squares + more.squares,
        outages + more.outages,
        violations + more.violations);
  }

  /** Elections per nanosecond. */
  double rate() {
    return elections / exposureNanos;
  }

  /** The variance of the trials' counts over their mean: above 1 if elections come in bursts. */
  double burstiness() {
    return elections == 0 ? 1 : Math.max(1, squares / elections - (double) elections / trials);
  }

  double lowerRate() {
    return Poisson.lower(elections, burstiness()) / exposureNanos;
  }

  double upperRate() {
    return Poisson.upper(elections, burstiness()) / exposureNanos;
  }

  double exposureNanosPerEvent() {
    return exposureNanos / Math.max(1, events);
  }
}
