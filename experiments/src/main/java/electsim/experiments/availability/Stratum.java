package electsim.experiments.availability;

import electsim.core.model.Time;
import electsim.core.result.Downtime.Reason;
import java.util.EnumMap;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/** The trials of one rare coincidence or, for the calm, those of ordinary life. */
final class Stratum {
  /** A way of going down is looked for if it takes up this share of the stratum's faults. */
  private static final double LEAST_SHARE_SOUGHT = 0.1;

  /** A figure's values, by reason and for all reasons together. */
  private static final class Column {
    private final Map<Reason, SummaryStatistics> byReason = new EnumMap<>(Reason.class);
    private final SummaryStatistics all = new SummaryStatistics();

    void add(Map<Reason, Double> values) {
      for (Reason reason : Reason.values()) {
        of(reason).addValue(values.getOrDefault(reason, 0.0));
      }
      all.addValue(values.values().stream().reduce(0.0, Double::sum));
    }

    SummaryStatistics of(@Nullable Reason reason) {
      return reason == null
          ? all
          : byReason.computeIfAbsent(reason, any -> new SummaryStatistics());
    }
  }

  final Coincidence kind;
  private final Rates rates;
  private final Column downNanos = new Column();
  private final Column outages = new Column();
  private final Episodes episodes = new Episodes();
  private long trials;
  private long events;
  private boolean sawNoise;
  private double noiseWeights;

  Stratum(Coincidence kind, Rates rates) {
    this.kind = kind;
    this.rates = rates;
  }

  void add(Sample sample) {
    trials++;
    events += sample.events;
    downNanos.add(sample.downNanos);
    outages.add(sample.outages);
    episodes.add(sample);
    sawNoise |= sample.sawNoise;
    noiseWeights += sample.noiseWeight;
  }

  long trials() {
    return trials;
  }

  long events() {
    return events;
  }

  Episodes episodes() {
    return episodes;
  }

  /** Its part of a year's downtime, for one reason or, given null, for all. */
  Sum downNanos(@Nullable Reason reason) {
    if (trials < 2) {
      return new Sum(0, 0, 0, kind.bound(rates.groups) * Time.LIMIT);
    }
    double unseen =
        Math.max(unseenOutages(reason) * rates.calm.outageNanos, unseenStandstill(reason));
    return sum(downNanos.of(reason), unseen);
  }

  Sum outages(@Nullable Reason reason) {
    return trials < 2
        ? new Sum(0, 0, 0, timesPerYear(kind, rates))
        : sum(outages.of(reason), unseenOutages(reason));
  }

  /** About how often in a year a coincidence comes. */
  static double timesPerYear(Coincidence kind, Rates rates) {
    return kind.bound(rates.groups) * kind.endRate(rates.groups) * Time.LIMIT;
  }

  private Sum sum(SummaryStatistics values, double unseen) {
    // Though all trials of a coincidence were down, 3.7 in as many might not be.
    double unseenZeros = kind.isCalm() ? 0 : 1.9 * values.getMean() / trials;
    return new Sum(
        values.getMean(),
        values.getVariance() / trials + unseenZeros * unseenZeros,
        Math.max((values.getMax() - values.getMean()) / trials, unseen),
        0);
  }

  /** How many outages a year one more in the trials would stand for. */
  private double unseenOutages(@Nullable Reason reason) {
    if (!kind.isCalm()) {
      double glimpses = kind.bound(rates.groups) * Time.LIMIT / rates.rareWindow();
      return Math.max(timesPerYear(kind, rates), glimpses) / trials;
    }
    double afterAFault = Time.LIMIT / rates.ordinaryWindow() / trials;
    double byItself = noiseWeights / trials / trials;
    if (reason != null && reason != Reason.NEEDLESS_ELECTION && reason != Reason.STALL) {
      return afterAFault;
    }
    return Math.max(
        afterAFault, sawNoise ? byItself : Math.min(byItself, rates.calm.mostOutagesPerYear));
  }

  /** What faults would add that keep the cluster down for as long as they last. */
  private double unseenStandstill(@Nullable Reason reason) {
    if (reason == Reason.FAILOVER || reason == Reason.MAINTENANCE) {
      return 0;
    }
    if (!kind.isCalm()) {
      return kind.bound(rates.groups) * Time.LIMIT * missed((double) trials);
    }
    double exposure = trials * rates.ordinaryWindow();
    double nanos = rates.longestFault(rates.background) * Time.LIMIT / exposure;
    for (Coincidence one : kind.wider(rates.groups)) {
      if (rates.isCommon(one)) {
        double met = timesPerYear(one, rates) * exposure / Time.LIMIT;
        nanos = Math.max(nanos, one.bound(rates.groups) * Time.LIMIT * missed(met));
      }
    }
    return nanos;
  }

  /** The least share sought, times the chance that so many faults have all missed it. */
  private static double missed(double faults) {
    return LEAST_SHARE_SOUGHT * StrictMath.pow(1 - LEAST_SHARE_SOUGHT, faults);
  }
}
