package electsim.experiments.tune;

/**
 * What was seen of a cluster whose leader never failed.
 *
 * @param exposureNanos the time that it stands for: more than was simulated if faults were hurried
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

  double simulatedNanosPerEvent() {
    return simulatedNanos / Math.max(1, events);
  }

  double exposureNanosPerEvent() {
    return exposureNanos / Math.max(1, events);
  }
}
