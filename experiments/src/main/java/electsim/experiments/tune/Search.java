package electsim.experiments.tune;

import electsim.core.api.Tuning;
import electsim.core.model.Time;
import electsim.experiments.tune.TimeoutRange.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks for the best candidate on estimates alone. For a position of the dials it finds the
 * shortest timeout that keeps to the budget, and it turns one dial at a time while that makes the
 * failover faster. Every candidate meets the same random streams.
 */
final class Search {
  /** A gain of less than this factor may be noise. */
  static final double WORTHWHILE = 1.015;

  private static final long FAILOVER_TRIALS = 2000;
  private static final double LONGER = 1.25;

  private record Key(List<Integer> dials, boolean hurried) {}

  private record Scored(Candidate candidate, double p99Ms) {}

  private final Problem problem;
  private final Goal goal;
  private final CandidateRunner runner;
  private final TimeLimit timeLimit;
  private final List<Loss> losses;
  private final long floorNanos;
  private final Map<Key, TimeoutRange> ranges = new HashMap<>();
  private final Map<Candidate, Double> p99Ms = new HashMap<>();
  private List<Integer> dials;
  private boolean hurried;

  /** Prepares to search the timeouts from {@code floorNanos} up, for the worst of some losses. */
  Search(
      Problem problem,
      Goal goal,
      CandidateRunner runner,
      TimeLimit timeLimit,
      List<Loss> losses,
      long floorNanos) {
    this.problem = problem;
    this.goal = goal;
    this.runner = runner;
    this.timeLimit = timeLimit;
    this.losses = losses;
    this.floorNanos = Math.min(floorNanos, problem.tuning().longestNanos() / 2);
    this.dials = problem.usualDials();
  }

  Candidate best() {
    bracket();
    refine(Precision.FAIR);
    turnDials();
    refine(Precision.FINE);
    TimeoutRange range = range(dials, hurried);
    return fastestFrom(range, range.estimate(range.aim())).candidate();
  }

  /**
   * Finds the rough place of the answer, hurrying the faults if elections are too rare to count.
   */
  private void bracket() {
    TimeoutRange plain = plain();
    Candidate guess = plain.atLeast(problem.present().timeoutNanos());
    plain.probe(guess, Precision.ROUGH);
    if (plain.measurableRate(Precision.FAIR) > plain.aim() && problem.background().canBeHurried()) {
      TimeoutRange quick = range(dials, true);
      quick.locate(guess.timeoutNanos(), Precision.ROUGH, timeLimit);
      guess = quick.estimate(quick.aim());
      // Hurrying understates jitter and loss, so it serves only if they are not what misfires.
      hurried =
          plain.probe(guess, Precision.ROUGH).lowerRate()
              <= quick.probe(guess, Precision.ROUGH).upperRate();
    }
    if (!hurried) {
      plain.locate(guess.timeoutNanos(), Precision.ROUGH, timeLimit);
    }
  }

  private void refine(Precision precision) {
    TimeoutRange range = range(dials, hurried);
    if (!timeLimit.hasPassed()) {
      range.locate(
          range.estimate(range.measurableRate(precision)).timeoutNanos(), precision, timeLimit);
    }
  }

  /** Positions are compared at a rate that can be measured, where no extrapolation blurs them. */
  private void turnDials() {
    TimeoutRange first = range(dials, hurried);
    double rate = first.measurableRate(Precision.FAIR);
    Scored best = fastestFrom(first, first.estimate(rate));
    List<List<Integer>> tried = new ArrayList<>(List.of(dials));
    List<List<Integer>> open = neighbours(dials);
    while (!open.isEmpty() && !timeLimit.hasPassed()) {
      List<Integer> position = open.remove(0);
      tried.add(position);
      TimeoutRange range = range(position, hurried);
      range.locate(range(dials, hurried).estimate(rate).timeoutNanos(), Precision.FAIR, timeLimit);
      Scored scored = fastestFrom(range, range.estimate(rate));
      if (scored.p99Ms() * WORTHWHILE < best.p99Ms() && !timeLimit.hasPassed()) {
        best = scored;
        dials = position;
        open = neighbours(position);
        open.removeAll(tried);
      }
    }
  }

  private List<List<Integer>> neighbours(List<Integer> position) {
    List<List<Integer>> neighbours = new ArrayList<>();
    List<Tuning.Dial> all = problem.tuning().dials();
    for (int dial = 0; dial < all.size(); dial++) {
      List<Integer> values = all.get(dial).values();
      int place = values.indexOf(position.get(dial));
      for (int next : new int[] {place - 1, place + 1}) {
        if (next >= 0 && next < values.size()) {
          List<Integer> turned = new ArrayList<>(position);
          turned.set(dial, values.get(next));
          neighbours.add(turned);
        }
      }
    }
    return neighbours;
  }

  /** Where a failover takes several rounds of votes, a longer timeout may end it sooner. */
  private Scored fastestFrom(TimeoutRange range, Candidate shortest) {
    Scored best = new Scored(shortest, p99Ms(shortest));
    while (best.p99Ms() > 2 * Time.toMillis((double) best.candidate().timeoutNanos())) {
      Candidate longer = range.scaled(best.candidate(), LONGER);
      boolean better = Double.isInfinite(best.p99Ms()) || p99Ms(longer) * WORTHWHILE < best.p99Ms();
      if (!better || longer.equals(best.candidate()) || timeLimit.hasPassed()) {
        break;
      }
      best = new Scored(longer, p99Ms(longer));
    }
    return best;
  }

  /** The worst loss's p99 on the search's streams. */
  double p99Ms(Candidate candidate) {
    return p99Ms.computeIfAbsent(
        candidate, any -> runner.worstP99Ms(candidate, losses, seed(), FAILOVER_TRIALS));
  }

  /**
   * This candidate, or a longer one if a look at the unhurried background shows that it misfires.
   */
  Candidate vetted(Candidate candidate) {
    TimeoutRange plain = plain();
    if (timeLimit.hasPassed()
        || plain.probe(candidate, Precision.FINE).lowerRate() <= plain.aim()) {
      return candidate;
    }
    plain.locate(candidate.timeoutNanos(), Precision.FINE, timeLimit);
    return plain.atLeast(
        Math.max(candidate.timeoutNanos(), plain.estimate(plain.aim()).timeoutNanos()));
  }

  /** The best position's candidates, in the background as it is. */
  TimeoutRange plain() {
    return range(dials, false);
  }

  /** A quick estimate of a candidate's rate. */
  Observation glance(Candidate candidate) {
    Observation plain = plain().probe(candidate, Precision.ROUGH);
    if (!hurried) {
      return plain;
    }
    Observation quick = range(dials, true).probe(candidate, Precision.ROUGH);
    return plain.lowerRate() > quick.upperRate() || quick.elections() == 0 ? plain : quick;
  }

  private TimeoutRange range(List<Integer> position, boolean hurry) {
    return ranges.computeIfAbsent(
        new Key(position, hurry),
        any -> {
          List<Candidate> candidates =
              problem.candidates(position).stream()
                  .filter(c -> c.timeoutNanos() >= floorNanos)
                  .toList();
          return new TimeoutRange(runner, goal, seed(), candidates, hurry);
        });
  }

  private long seed() {
    return problem.subject().seed();
  }
}
