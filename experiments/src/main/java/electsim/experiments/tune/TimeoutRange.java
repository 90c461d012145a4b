package electsim.experiments.tune;

import java.util.ArrayList;
import java.util.List;

/** The candidates of one position of the dials, and what is known of their needless elections. */
final class TimeoutRange {
  private static final int MAX_PROBES = 12;

  /** Probes go no further than this factor below a timeout that is known to be too short. */
  private static final double BELOW_KNOWN = 1.5;

  /**
   * How much a round of probes may spend, how near to the answer one of them has to be, and how
   * many elections one should see there.
   */
  enum Precision {
    ROUGH(1 / 64.0, 1.12, 8),
    FAIR(1 / 12.0, 1.04, 8),
    FINE(1 / 3.0, 1.025, 3);

    private final double shareOfEffort;
    private final double tolerance;
    private final int elections;

    Precision(double shareOfEffort, double tolerance, int elections) {
      this.shareOfEffort = shareOfEffort;
      this.tolerance = tolerance;
      this.elections = elections;
    }
  }

  private final CandidateRunner runner;
  private final Goal goal;
  private final long seed;
  private final List<Candidate> candidates;
  private final RateCurve curve = new RateCurve();
  private Observation latest = Observation.NONE;

  TimeoutRange(CandidateRunner runner, Goal goal, long seed, List<Candidate> candidates) {
    this.runner = runner;
    this.goal = goal;
    this.seed = seed;
    this.candidates = candidates;
  }

  /** The first candidate with at least this timeout, or else the last. */
  Candidate atLeast(long timeoutNanos) {
    return candidates.stream()
        .filter(each -> each.timeoutNanos() >= timeoutNanos)
        .findFirst()
        .orElse(candidates.get(candidates.size() - 1));
  }

  /** The candidate whose timeout is so many times another's. */
  Candidate scaled(Candidate candidate, double factor) {
    return atLeast(Math.round(factor * candidate.timeoutNanos()));
  }

  /** The shortest candidate that is estimated to keep to this rate. Probe first. */
  Candidate estimate(double rate) {
    double leastNanos = curve.longestAbove(aim()) / BELOW_KNOWN;
    return atLeast(Math.round(Math.max(leastNanos, curve.timeoutFor(rate))));
  }

  /** Probes, from a first guess, until the place where the rate meets the aim is known. */
  void locate(long guessNanos, Precision precision, TimeLimit timeLimit) {
    List<Long> probed = new ArrayList<>();
    Candidate next = atLeast(guessNanos);
    do {
      probe(next, precision);
      probed.add(next.timeoutNanos());
      next = estimate(measurableRate(precision));
    } while (probed.size() < MAX_PROBES
        && !isNear(next, probed, precision)
        && !timeLimit.hasPassed());
  }

  private static boolean isNear(Candidate candidate, List<Long> probed, Precision precision) {
    double nanos = candidate.timeoutNanos();
    return probed.stream()
        .anyMatch(each -> Math.max(each / nanos, nanos / each) < precision.tolerance);
  }

  /** Observes a candidate some more, on the same random streams as all the others. */
  Observation probe(Candidate candidate, Precision precision) {
    double rate = curve.isEmpty() ? 1 / goal.budget().periodNanos() : measurableRate(precision);
    double mostEvents = precision.shareOfEffort * goal.effortEvents();
    double mostNanos =
        precision.shareOfEffort * ConfirmationPlan.MOST_PERIODS * goal.budget().periodNanos();
    latest =
        runner.observe(
            candidate,
            seed,
            curve.at(candidate.timeoutNanos()),
            seen ->
                seen.events() >= mostEvents
                    || seen.exposureNanos() >= mostNanos
                    || isFarFrom(rate, seen));
    curve.put(candidate.timeoutNanos(), latest);
    return latest;
  }

  /** Adds what was seen of a candidate elsewhere. */
  void learn(Candidate candidate, Observation observation) {
    curve.put(candidate.timeoutNanos(), curve.at(candidate.timeoutNanos()).plus(observation));
  }

  private static boolean isFarFrom(double rate, Observation seen) {
    double expected = rate * seen.exposureNanos();
    return seen.elections() > 2 * expected + 20 || expected > 2.0 * seen.elections() + 20;
  }

  /** The rate that the search is after, given what the last probe says of a confirmation's cost. */
  double aim() {
    return ConfirmationPlan.like(latest, goal).aim();
  }

  /** The aim, or the lowest rate that probes can measure if that is higher. */
  double measurableRate(Precision precision) {
    double reachNanos =
        precision.shareOfEffort * goal.effortEvents() * latest.exposureNanosPerEvent();
    return Math.max(aim(), precision.elections / reachNanos);
  }
}
