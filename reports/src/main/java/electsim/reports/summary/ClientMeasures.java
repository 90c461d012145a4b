package electsim.reports.summary;

import electsim.reports.chart.Scale;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.WorkloadResult;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The figures of a workload. None applies to an idle cluster. */
final class ClientMeasures {
  static final Measure WRITES =
      of(
          "writes/s",
          Scale.number("Writes per second"),
          WorkloadResult::writesPerSecond,
          Reading::mean);
  static final Measure READS =
      of(
          "reads/s",
          Scale.number("Reads per second"),
          WorkloadResult::readsPerSecond,
          Reading::mean);
  static final Measure LATENCY =
      of("latency", Scale.time("Median latency"), WorkloadResult::latencyMs, at(Percentile.P50));
  static final Measure LATENCY_P99 = latency(Percentile.P99);
  static final Measure FAILED =
      of(
          "failed",
          Scale.number("Failed requests per trial"),
          WorkloadResult::failedRequests,
          Reading::mean);
  static final Measure STALL =
      of(
          "longest stall",
          Scale.time("Longest stall of writes"),
          WorkloadResult::outageMs,
          at(Percentile.P50));
  static final Measure LATE_TRIALS =
      new Measure(
          "trials that miss it",
          Scale.share("Trials in which clients miss the deadline"),
          ClientMeasures::lateTrials);

  static final Measure SURVIVAL =
      of(
          "survive",
          Scale.share("Sessions that survive"),
          WorkloadResult::sessionSurvival,
          Reading::mean);
  static final Measure EXPIRED =
      of(
          "expired",
          Scale.number("Sessions expired per trial"),
          WorkloadResult::sessionsExpired,
          Reading::mean);
  static final Measure DISCONNECTED =
      of(
          "disconnected",
          Scale.time("Median disconnection"),
          WorkloadResult::disconnectedMs,
          at(Percentile.P50));
  static final Measure LOCK_GAP =
      of(
          "lock regained",
          Scale.time("Median time to regain a lock"),
          WorkloadResult::lockGapMs,
          at(Percentile.P50));

  /** Those worth a chart against a swept value. */
  static final List<Measure> CHARTED = List.of(WRITES, LATENCY, LATENCY_P99, SURVIVAL);

  private ClientMeasures() {}

  /** A percentile of the latencies. */
  static Measure latency(Percentile percentile) {
    return of(
        percentile.label(),
        Scale.time("Latency at " + percentile.label()),
        WorkloadResult::latencyMs,
        at(percentile));
  }

  private static Reading lateTrials(Result result) {
    Result.LateTrials late = result.deadline() == null ? null : result.deadline().clients();
    return late == null ? Reading.NONE : Reading.share(late.share(), late.ci95(), result.trials());
  }

  private static BiFunction<Statistic, Long, Reading> at(Percentile percentile) {
    return (statistic, trials) -> Reading.percentile(statistic, percentile, trials);
  }

  private static Measure of(
      String name,
      Scale scale,
      Function<WorkloadResult, @Nullable Statistic> figure,
      BiFunction<Statistic, Long, Reading> part) {
    return new Measure(
        name,
        scale,
        result -> {
          Statistic statistic = result.workload() == null ? null : figure.apply(result.workload());
          return statistic == null ? Reading.NONE : part.apply(statistic, result.trials());
        });
  }
}
