package electsim.experiments.availability;

import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Downtime.Reason;
import electsim.scenarios.Case;
import electsim.scenarios.results.Interval;
import electsim.scenarios.results.LongRun;
import electsim.scenarios.results.LongRun.Figure;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Turns what a study has found into its result. */
record Conclusion(Study study, Aim aim) {
  private static final double MS = (double) Time.MILLISECOND;
  private static final double YEAR_MS = Time.LIMIT / MS;

  /** The square of Student's t over the normal quantile, for the folds' 7 degrees of freedom. */
  private static final double FEW_FOLDS = 1.456;

  private static final int CURVE_POINTS = 40;

  LongRun result() {
    Case subject = study.rates.subject;
    Workload workload = subject.setup().workload();
    Figure down = study.downNanos(null).figure(MS, YEAR_MS);
    return new LongRun(
        subject.label(),
        subject.type(),
        subject.variant(),
        subject.point(),
        workload != null && workload.demand() != null,
        down.falling(ms -> 1 - ms / YEAR_MS),
        down.falling(ms -> StrictMath.log10(YEAR_MS / ms)),
        down,
        study.outages(null).figure(1, Double.MAX_VALUE),
        new LongRun.Causes(
            part(Reason.FAILOVER),
            part(Reason.LOST_QUORUM),
            part(Reason.NEEDLESS_ELECTION),
            part(Reason.STALL),
            subject.setup().procedure().isEmpty() ? null : part(Reason.MAINTENANCE)),
        new LongRun.Risk(aim.percent(), aim.allowedNanos() / MS, missChance()),
        curve(),
        study.work());
  }

  private LongRun.Part part(Reason reason) {
    Sum part = study.downNanos(reason);
    return new LongRun.Part(
        part.value() == 0 ? null : part.value() / study.downNanos(null).value(),
        part.figure(MS, YEAR_MS),
        study.outages(reason).figure(1, Double.MAX_VALUE));
  }

  /**
   * Its interval comes from leaving out each fold in turn. What was not seen can add no more than
   * its downtime over the allowance. Where the total of many small outages decides, the chance is
   * too steep for that, so the interval also holds the chances at both ends of the downtime's.
   */
  private Figure missChance() {
    double allowedNanos = aim.allowedNanos();
    double[] without =
        IntStream.range(0, Episodes.FOLDS)
            .mapToDouble(fold -> study.year(fold).chanceAbove(allowedNanos, 1))
            .toArray();
    double variance = FEW_FOLDS * (Episodes.FOLDS - 1) * StatUtils.populationVariance(without);
    Year year = study.year(-1);
    Sum down = study.downNanos(null);
    Sum chance =
        new Sum(
            year.chanceAbove(allowedNanos, 1),
            variance,
            down.phantom() / allowedNanos,
            down.unexplored() / allowedNanos);
    double scale = Math.max(1, down.value());
    double low = Math.min(chance.low(), year.chanceAbove(allowedNanos, down.low() / scale));
    double high = Math.max(chance.high(), year.chanceAbove(allowedNanos, down.high() / scale));
    return new Figure(
        chance.value() == 0 ? null : chance.value(), new Interval(low, Math.min(1, high)));
  }

  private List<LongRun.Exceedance> curve() {
    Year year = study.year(-1);
    double meanNanos = study.downNanos(null).value();
    double highNanos =
        Math.min((double) Time.LIMIT, 4 * Math.max(meanNanos, year.longestEpisodeNanos()));
    double lowNanos = Math.min(meanNanos, aim.allowedNanos()) / 100;
    return IntStream.rangeClosed(0, meanNanos == 0 ? -1 : CURVE_POINTS)
        .mapToDouble(
            i -> lowNanos * StrictMath.pow(highNanos / lowNanos, (double) i / CURVE_POINTS))
        .mapToObj(nanos -> new LongRun.Exceedance(nanos / MS, year.chanceAbove(nanos, 1)))
        .toList();
  }
}
