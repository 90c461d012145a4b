package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A random length of time. Draws are whole nanoseconds from 0 to {@link Time#LIMIT}. */
public sealed interface Distribution {
  static Distribution zero() {
    return constant(0);
  }

  static Distribution constant(long nanos) {
    return new Constant(nanos);
  }

  static Distribution uniform(long minNanos, long maxNanos) {
    return new Uniform(minNanos, maxNanos, 0);
  }

  /** The time below which the share {@code p} of draws fall, for p strictly between 0 and 1. */
  long quantileNanos(double p);

  default long sample(Rng rng) {
    return quantileNanos(rng.nextDouble());
  }

  default long medianNanos() {
    return quantileNanos(0.5);
  }

  /** Whether every draw is zero. */
  default boolean isZero() {
    return quantileNanos(Math.nextDown(1.0)) == 0;
  }

  private static long clamp(double nanos) {
    return Math.max(0, Math.min(Time.LIMIT, Math.round(nanos)));
  }

  private static void requireTime(long nanos, String key) {
    require(nanos >= 0 && nanos <= Time.LIMIT, key, "must be a time from zero to a year");
  }

  /** Always the same time. */
  record Constant(long nanos) implements Distribution {
    public Constant {
      requireTime(nanos, "time");
    }

    @Override
    public long quantileNanos(double p) {
      return nanos;
    }

    @Override
    public long sample(Rng rng) {
      return nanos;
    }
  }

  /** Continuous if the step is 0; otherwise min, min + step and so on, up to and including max. */
  record Uniform(long minNanos, long maxNanos, long stepNanos) implements Distribution {
    public Uniform {
      requireTime(minNanos, "min");
      requireTime(maxNanos, "max");
      requireTime(stepNanos, "step");
      require(maxNanos >= minNanos, "max", "must be at least min");
    }

    @Override
    public long quantileNanos(double p) {
      if (stepNanos == 0) {
        return minNanos + Math.round(p * (maxNanos - minNanos));
      }
      return minNanos + stepNanos * Math.min(values() - 1, (long) (p * values()));
    }

    @Override
    public long sample(Rng rng) {
      return stepNanos == 0
          ? rng.between(minNanos, maxNanos)
          : minNanos + stepNanos * rng.below(values());
    }

    private long values() {
      return (maxNanos - minNanos) / stepNanos + 1;
    }
  }

  /** A negative draw counts as zero. */
  record Normal(long meanNanos, long sdNanos) implements Distribution {
    public Normal {
      requireTime(meanNanos, "mean");
      requireTime(sdNanos, "sd");
    }

    @Override
    public long quantileNanos(double p) {
      return clamp(meanNanos + sdNanos * StandardNormal.quantile(p));
    }
  }

  /** Given by its median and 99th percentile, which is how latencies are usually known. */
  final class Lognormal implements Distribution {
    private final long medianNanos;
    private final long p99Nanos;
    private final double sigma;

    /** Made on the first draw. Threads that race to make it make the same one. */
    private @Nullable QuantileTable table;

    public Lognormal(long medianNanos, long p99Nanos) {
      require(medianNanos > 0, "median", "must be above zero");
      requireTime(p99Nanos, "p99");
      require(p99Nanos >= medianNanos, "p99", "must be at least the median");
      this.medianNanos = medianNanos;
      this.p99Nanos = p99Nanos;
      this.sigma = StrictMath.log((double) p99Nanos / medianNanos) / StandardNormal.P99;
    }

    @Override
    public long medianNanos() {
      return medianNanos;
    }

    public long p99Nanos() {
      return p99Nanos;
    }

    @Override
    public long quantileNanos(double p) {
      return clamp(medianNanos * StrictMath.exp(sigma * StandardNormal.quantile(p)));
    }

    @Override
    public long sample(Rng rng) {
      QuantileTable known = table;
      if (known == null) {
        known = new QuantileTable(this);
        table = known;
      }
      return known.sample(rng);
    }
  }

  /** The gaps between events that come independently of one another. */
  record Exponential(long meanNanos) implements Distribution {
    public Exponential {
      require(
          meanNanos >= 0 && meanNanos <= Time.CENTURY,
          "mean",
          "must be a time from zero to 100 years");
    }

    @Override
    public long quantileNanos(double p) {
      return clamp(-meanNanos * StrictMath.log(1 - p));
    }
  }

  /** A heavy tail: the lower the shape, the heavier. */
  record Pareto(long minNanos, double shape) implements Distribution {
    public Pareto {
      require(minNanos > 0, "min", "must be above zero");
      requireTime(minNanos, "min");
      require(shape > 0, "shape", "must be above zero");
    }

    @Override
    public long quantileNanos(double p) {
      return clamp(minNanos * StrictMath.pow(1 - p, -1 / shape));
    }
  }

  /** One of the given times, each as likely as its weight. With no weights, all are alike. */
  final class Empirical implements Distribution {
    private final List<Long> samplesNanos;
    private final List<Double> weights;
    private final long[] sortedNanos;
    private final double[] cumulativeWeight;

    public Empirical(List<Long> samplesNanos, List<Double> weights) {
      int count = samplesNanos.size();
      require(count > 0, "samples", "needs at least one time");
      samplesNanos.forEach(nanos -> requireTime(nanos, "samples"));
      List<Double> all = weights.isEmpty() ? Collections.nCopies(count, 1.0) : weights;
      require(all.size() == count, "weights", "needs one number for each sample");
      require(all.stream().allMatch(w -> w >= 0 && w < 1e100), "weights", "cannot be negative");
      List<Integer> order =
          IntStream.range(0, count)
              .filter(i -> all.get(i) > 0)
              .boxed()
              .sorted(Comparator.comparing(samplesNanos::get))
              .toList();
      require(!order.isEmpty(), "weights", "needs at least one number above zero");
      this.samplesNanos = List.copyOf(samplesNanos);
      this.weights = List.copyOf(weights);
      this.sortedNanos = order.stream().mapToLong(samplesNanos::get).toArray();
      this.cumulativeWeight = order.stream().mapToDouble(all::get).toArray();
      for (int i = 1; i < cumulativeWeight.length; i++) {
        cumulativeWeight[i] += cumulativeWeight[i - 1];
      }
    }

    public List<Long> samplesNanos() {
      return samplesNanos;
    }

    public List<Double> weights() {
      return weights;
    }

    @Override
    public long quantileNanos(double p) {
      int last = cumulativeWeight.length - 1;
      int found = Arrays.binarySearch(cumulativeWeight, p * cumulativeWeight[last]);
      return sortedNanos[Math.min(last, found >= 0 ? found : -found - 1)];
    }
  }
}
