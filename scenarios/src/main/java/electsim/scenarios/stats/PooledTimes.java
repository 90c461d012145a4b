package electsim.scenarios.stats;

import static electsim.core.model.Time.MILLISECOND;

import electsim.core.result.TimeCounts;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.Statistic;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Times of which a trial has many, such as latencies. Those of one trial share its luck, so
 * intervals that took them as independent would be far too narrow. Trials are dealt into groups,
 * and the intervals come from how the groups differ (for percentiles, by Woodruff's method).
 */
final class PooledTimes implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int GROUPS = 16;

  private final @Nullable Histogram[] groups = new Histogram[GROUPS];

  void add(long trial, TimeCounts times) {
    times.forEach((nanos, count) -> group((int) (trial % GROUPS)).add(nanos, count));
  }

  void merge(PooledTimes other) {
    for (int i = 0; i < GROUPS; i++) {
      Histogram theirs = other.groups[i];
      if (theirs != null) {
        group(i).merge(theirs);
      }
    }
  }

  private Histogram group(int index) {
    Histogram group = groups[index];
    if (group == null) {
      group = new Histogram();
      groups[index] = group;
    }
    return group;
  }

  Statistic millis() {
    Histogram all = new Histogram();
    List<Histogram> used = Arrays.stream(groups).filter(group -> group != null).toList();
    used.forEach(all::merge);
    Statistic plain = all.statisticWithCurve(MILLISECOND);
    if (used.isEmpty()) {
      return plain;
    }
    Spread spread = new Spread(all, used);
    Margins independent = Margins.of(all.count());
    return plain.with(
        new Statistic.Confidence(
            plain.mean() == null ? null : spread.ofMean(),
            spread.ofPercentile(500, independent.p50()),
            spread.ofPercentile(990, independent.p99()),
            used.size() < 2 ? List.of("mean", "p50", "p99") : independent.tooFew()));
  }

  private static final class Spread {
    private final Histogram all;
    private final List<Histogram> groups;
    private final Ranking ranking;

    Spread(Histogram all, List<Histogram> groups) {
      this.all = all;
      this.groups = groups;
      this.ranking = new Ranking(all, MILLISECOND);
    }

    Interval ofMean() {
      double mean = all.mean(MILLISECOND);
      double margin = margin(group -> group.mean(MILLISECOND) * group.count()) / all.count();
      return new Interval(Math.max(0, mean - margin), mean + margin);
    }

    /** Never narrower than if the times were independent. */
    @Nullable Interval ofPercentile(int perMille, Margins.Ranks independent) {
      long rank = ranking.rank(perMille);
      long nanos = ranking.ceiling(rank);
      long margin = (long) Math.ceil(margin(group -> (double) group.countAtMost(nanos)));
      return ranking.interval(
          new Margins.Ranks(
              Math.min(independent.low(), rank - margin),
              Math.max(independent.high(), rank + margin)));
    }

    /** The 95% margin of a sum over all the times, given their number. */
    private double margin(ToDoubleFunction<Histogram> sum) {
      int size = groups.size();
      if (size < 2) {
        return 0;
      }
      double perTime = sum.applyAsDouble(all) / all.count();
      double squares = 0;
      for (Histogram group : groups) {
        double excess = sum.applyAsDouble(group) - perTime * group.count();
        squares += excess * excess;
      }
      return Margins.t(size) * Math.sqrt(squares * size / (size - 1));
    }
  }
}
