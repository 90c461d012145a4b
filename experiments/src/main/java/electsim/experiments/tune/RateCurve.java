package electsim.experiments.tune;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * The surrogate model: how the rate of needless elections falls as the timeout grows. Near the rate
 * asked for it is a power law, fitted to the counts by Poisson regression. So timeouts short enough
 * to misfire tell of those that seldom do, and an observation that saw nothing counts too.
 */
final class RateCurve {
  /** A weak prior on the power, which matters only while the counts cannot tell it. */
  private static final double USUAL_LOG_POWER = StrictMath.log(5);

  private static final double LOG_POWER_SPREAD = 1.5;
  private static final SearchInterval LOG_POWERS = new SearchInterval(0, StrictMath.log(200));

  /** The fit leaves out timeouts more than this factor below the crossing, if it can. */
  private static final double NEAR = 1.25;

  /** The fit is not trusted further than this factor from the observations. */
  private static final double FAR = 2.5;

  private final NavigableMap<Long, Observation> byTimeout = new TreeMap<>();

  Observation at(long timeoutNanos) {
    return byTimeout.getOrDefault(timeoutNanos, Observation.NONE);
  }

  void put(long timeoutNanos, Observation observation) {
    byTimeout.put(timeoutNanos, observation);
  }

  boolean isEmpty() {
    return byTimeout.isEmpty();
  }

  /** The longest timeout whose rate is surely above this one, or else 0. */
  long longestAbove(double rate) {
    return byTimeout.descendingMap().entrySet().stream()
        .filter(each -> each.getValue().lowerRate() > rate)
        .mapToLong(Map.Entry::getKey)
        .findFirst()
        .orElse(0);
  }

  /** The estimated timeout, in nanoseconds, at which elections come at this rate. */
  double timeoutFor(double rate) {
    long above = 0;
    double least = Math.max(byTimeout.firstKey() / FAR, longestAbove(rate) + 1.0);
    for (Map.Entry<Long, Observation> each : byTimeout.entrySet()) {
      above = each.getValue().rate() > rate ? each.getKey() : above;
    }
    long from = above == 0 ? byTimeout.firstKey() : above;
    Long earlier = byTimeout.lowerKey(from);
    boolean isLast = from == byTimeout.lastKey();
    long nearest = (long) (from / NEAR);
    Map<Long, Observation> near =
        byTimeout.tailMap(isLast && earlier != null ? Math.min(nearest, earlier) : nearest);
    if (near.values().stream().allMatch(observation -> observation.elections() == 0)) {
      return least;
    }
    double most = FAR * from;
    for (Map.Entry<Long, Observation> each : byTimeout.tailMap(above, false).entrySet()) {
      most = each.getValue().upperRate() < rate ? Math.min(most, each.getKey()) : most;
    }
    return Math.max(least, Math.min(most, from * fit(near, (double) from, rate)));
  }

  /** The multiple of {@code unitNanos} at which the likeliest power law gives this rate. */
  private static double fit(Map<Long, Observation> observations, double unitNanos, double rate) {
    List<Point> points =
        observations.entrySet().stream()
            .map(each -> new Point(StrictMath.log(each.getKey() / unitNanos), each.getValue()))
            .toList();
    double logPower =
        new BrentOptimizer(1e-6, 1e-6)
            .optimize(
                new MaxEval(200),
                new UnivariateObjectiveFunction(each -> logPosterior(points, each)),
                GoalType.MAXIMIZE,
                LOG_POWERS)
            .getPoint();
    double power = StrictMath.exp(logPower);
    return StrictMath.pow(rateAtUnit(points, power) / rate, 1 / power);
  }

  private record Point(double logTimeout, Observation observation) {}

  /** For a given power, the likeliest rate makes the expected total the observed one. */
  private static double rateAtUnit(List<Point> points, double power) {
    double elections = 0;
    double exposure = 0;
    for (Point point : points) {
      elections += point.observation.elections();
      exposure += point.observation.exposureNanos() * StrictMath.exp(-power * point.logTimeout);
    }
    return elections / exposure;
  }

  private static double logPosterior(List<Point> points, double logPower) {
    double power = StrictMath.exp(logPower);
    double logRate = StrictMath.log(rateAtUnit(points, power));
    double surprise = (logPower - USUAL_LOG_POWER) / LOG_POWER_SPREAD;
    double sum = -surprise * surprise / 2;
    for (Point point : points) {
      sum += point.observation.elections() * (logRate - power * point.logTimeout);
    }
    return sum;
  }
}
