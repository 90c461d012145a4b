package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.WorkloadResult;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The figures of a workload. None applies to an idle cluster. */
final class ClientMeasures {
  static final Measure WRITES =
      of(
          "writes/s",
          Scale.number("Writes per second"),
          WorkloadResult::writesPerSecond,
          Estimates::mean);
  static final Measure READS =
      of(
          "reads/s",
          Scale.number("Reads per second"),
          WorkloadResult::readsPerSecond,
          Estimates::mean);
  static final Measure LATENCY =
      of("latency", Scale.time("Median latency"), WorkloadResult::latencyMs, Estimates::median);
  static final Measure LATENCY_P99 =
      of("p99", Scale.time("Latency at p99"), WorkloadResult::latencyMs, Estimates::p99);
  static final Measure FAILED =
      of(
          "failed",
          Scale.number("Failed requests per trial"),
          WorkloadResult::failedRequests,
          Estimates::mean);
  static final Measure STALL =
      of(
          "longest stall",
          Scale.time("Longest stall of writes"),
          WorkloadResult::outageMs,
          Estimates::median);

  static final Measure SURVIVAL =
      of(
          "survive",
          Scale.share("Sessions that survive"),
          WorkloadResult::sessionSurvival,
          ClientMeasures::share);
  static final Measure EXPIRED =
      of(
          "expired",
          Scale.number("Sessions expired per trial"),
          WorkloadResult::sessionsExpired,
          Estimates::mean);
  static final Measure DISCONNECTED =
      of(
          "disconnected",
          Scale.time("Median disconnection"),
          WorkloadResult::disconnectedMs,
          Estimates::median);
  static final Measure LOCK_GAP =
      of(
          "lock regained",
          Scale.time("Median time to regain a lock"),
          WorkloadResult::lockGapMs,
          Estimates::median);

  /** Those worth a chart against a swept value. */
  static final List<Measure> CHARTED = List.of(WRITES, LATENCY, LATENCY_P99, SURVIVAL);

  private ClientMeasures() {}

  private static Estimate share(Statistic statistic) {
    Estimate mean = Estimates.mean(statistic);
    return new Estimate(mean.value(), mean.low(), Math.min(1, mean.high()));
  }

  private static Measure of(
      String name,
      Scale scale,
      Function<WorkloadResult, @Nullable Statistic> figure,
      Function<Statistic, Estimate> part) {
    return new Measure(
        name,
        scale,
        result -> {
          Statistic statistic = result.workload() == null ? null : figure.apply(result.workload());
          return statistic == null ? Estimate.exactly(Double.NaN) : part.apply(statistic);
        });
  }
}
