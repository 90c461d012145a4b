package electsim.core.result;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * How often each length of time occurred. Times keep four significant digits, which bounds the
 * memory. {@link Outage#UNFINISHED} stands for one that never ended.
 */
public final class TimeCounts {
  private final Map<Long, Long> counts = new HashMap<>();

  public void add(long nanos, long times) {
    if (times > 0) {
      counts.merge(nanos == Outage.UNFINISHED ? nanos : rounded(nanos), times, Long::sum);
    }
  }

  /** Gives each time with its count, in no particular order. */
  public void forEach(BiConsumer<Long, Long> action) {
    counts.forEach(action);
  }

  public long count() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  public long unfinished() {
    return counts.getOrDefault(Outage.UNFINISHED, 0L);
  }

  private static long rounded(long nanos) {
    long unit = 1;
    while (nanos / 10_000 >= unit) {
      unit *= 10;
    }
    return (nanos + unit / 2) / unit * unit;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TimeCounts theirs && counts.equals(theirs.counts);
  }

  @Override
  public int hashCode() {
    return counts.hashCode();
  }

  @Override
  public String toString() {
    return count() + " times, " + unfinished() + " unfinished";
  }
}
