package electsim.experiments.tune;

import electsim.core.api.Tuning;
import electsim.core.model.Time;
import electsim.experiments.tune.TimeoutRange.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Looks for the best candidate on estimates alone. For a position of the dials it finds the
 * shortest timeout that keeps to the budget, and it turns one dial at a time while that makes the
 * failover faster. Every candidate meets the same random streams.
 */
final class Search {
  /** A gain of less than this factor may be noise. */
  static final double WORTHWHILE = 1.015;

  private static final long FAILOVER_TRIALS = 2000;
  private static final int FAILOVERS_IN_EFFORT = 12;
  private static final double LONGER = 1.25;

  private record Scored(Candidate candidate, double p99Ms) {}

  private final Problem problem;
  private final Goal goal;
  private final CandidateRunner runner;
  private final TimeLimit timeLimit;
  private final List<Loss> losses;
  private final long floorNanos;
  private final Map<List<Integer>, TimeoutRange> ranges = new HashMap<>();
  private final Map<Candidate, Double> p99Ms = new HashMap<>();
  private List<Integer> dials;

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
    this.floorNanos = floorNanos;
    this.dials = problem.usualDials();
  }

  /** With no time even to find the rough place of the answer, it stays by the present timeout. */
  Candidate best() {
    Candidate start = range().atLeast(problem.present().timeoutNanos());
    range().locate(start.timeoutNanos(), Precision.ROUGH, timeLimit);
    if (timeLimit.hasPassed()) {
      return start;
    }
    refine(Precision.FAIR);
    turnDials();
    refine(Precision.FINE);
    return fastestFrom(range(), range().estimate(range().aim())).candidate();
  }

  private void refine(Precision precision) {
    TimeoutRange range = range();
    if (!timeLimit.hasPassed()) {
      range.locate(
          range.estimate(range.measurableRate(precision)).timeoutNanos(), precision, timeLimit);
    }
  }

  /** Positions are compared at a rate that can be measured, where no extrapolation blurs them. */
  private void turnDials() {
    TimeoutRange first = range();
    double rate = first.measurableRate(Precision.FAIR);
    Scored best = fastestFrom(first, first.estimate(rate));
    List<List<Integer>> tried = new ArrayList<>(List.of(dials));
    List<List<Integer>> open = neighbours(dials);
    while (!open.isEmpty() && !timeLimit.hasPassed()) {
      List<Integer> position = open.remove(0);
      tried.add(position);
      TimeoutRange range = range(position);
      range.locate(range().estimate(rate).timeoutNanos(), Precision.FAIR, timeLimit);
      Scored scored = fastestFrom(range, range.estimate(rate));
      if (scored.p99Ms() * WORTHWHILE < best.p99Ms() && !timeLimit.hasPassed()) {
        best = scored;
        dials = position;
        open = neighbours(position);
      } else if (scored.p99Ms() < WORTHWHILE * best.p99Ms()) {
        // Steps that are each lost in the noise may add up to one that is not.
        neighbours(position).stream().filter(this::differsInOneDial).forEach(open::add);
      }
      open.removeAll(tried);
    }
  }

  private boolean differsInOneDial(List<Integer> position) {
    return IntStream.range(0, dials.size())
            .filter(i -> !dials.get(i).equals(position.get(i)))
            .count()
        == 1;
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
        candidate,
        any ->
            runner.worstP99Ms(
                candidate,
                losses,
                seed(),
                FAILOVER_TRIALS,
                goal.effortEvents() / FAILOVERS_IN_EFFORT));
  }

  /** The candidates of the best position so far. */
  TimeoutRange range() {
    return range(dials);
  }

  private TimeoutRange range(List<Integer> position) {
    return ranges.computeIfAbsent(
        position,
        any -> new TimeoutRange(runner, goal, seed(), problem.advisable(position, floorNanos)));
  }

  private long seed() {
    return problem.subject().seed();
  }
}
