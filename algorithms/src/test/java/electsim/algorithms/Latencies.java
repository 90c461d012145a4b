package electsim.algorithms;

import electsim.core.model.Time;
import electsim.core.result.TimeCounts;
import java.util.stream.DoubleStream;

/** Reads the times that clients saw. */
public final class Latencies {
  private Latencies() {}

  /** Every time in milliseconds, ascending. An unfinished one is centuries long. */
  public static double[] millis(TimeCounts times) {
    DoubleStream.Builder all = DoubleStream.builder();
    times.forEach(
        (nanos, count) ->
            DoubleStream.generate(() -> Time.toMillis((double) nanos)).limit(count).forEach(all));
    return all.build().sorted().toArray();
  }

  public static double meanMillis(TimeCounts times) {
    return DoubleStream.of(millis(times)).average().orElseThrow();
  }
}
