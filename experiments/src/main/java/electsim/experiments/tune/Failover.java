package electsim.experiments.tune;

import electsim.core.model.Time;
import electsim.core.result.Outage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time from one kind of loss until a leader serves again. A figure is null if there were no
 * outages, or if it lies among those that never ended.
 */
public record Failover(
    String loss, int outages, long unfinished, @Nullable Double p50Ms, @Nullable Double p99Ms) {
  static Failover of(String loss, List<Long> nanos) {
    long[] sorted = nanos.stream().mapToLong(Long::longValue).sorted().toArray();
    long unfinished = nanos.stream().filter(each -> each == Outage.UNFINISHED).count();
    return new Failover(
        loss, sorted.length, unfinished, percentileMs(sorted, 50), percentileMs(sorted, 99));
  }

  private static @Nullable Double percentileMs(long[] sorted, int percent) {
    int rank = (sorted.length * percent + 99) / 100;
    return rank == 0 || sorted[rank - 1] == Outage.UNFINISHED
        ? null
        : Time.toMillis((double) sorted[rank - 1]);
  }

  /** One of its figures as tables take it: NaN with no outages, infinity if beyond the limit. */
  double orBeyond(@Nullable Double ms) {
    return ms != null ? ms : outages == 0 ? Double.NaN : Double.POSITIVE_INFINITY;
  }

  /** Infinite if any is beyond the limit, or if none had an outage. */
  static double worstP99Ms(List<Failover> failovers) {
    return failovers.stream()
        .filter(each -> each.outages > 0)
        .mapToDouble(each -> each.orBeyond(each.p99Ms))
        .max()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
