package electsim.core.workload;

import electsim.core.api.Request.Kind;
import electsim.core.model.Time;
import electsim.core.result.Slice;
import java.util.Arrays;
import java.util.List;

/** Counts requests in equal parts of a duration. Without a duration it keeps nothing. */
final class Timeline {
  private static final class Part {
    long writes;
    long reads;
    long due;
    long succeeded;
    long latencyMicros;
    long maxLatencyMicros;

    Slice toSlice() {
      return new Slice(writes, reads, succeeded, due - succeeded, latencyMicros, maxLatencyMicros);
    }
  }

  private final long durationNanos;
  private final Part[] parts;
  private final Part discarded = new Part();

  Timeline(long durationNanos) {
    this.durationNanos = durationNanos;
    this.parts = new Part[durationNanos > 0 ? Slice.COUNT : 0];
    Arrays.setAll(parts, index -> new Part());
  }

  void onDue(long nowNanos) {
    at(nowNanos).due++;
  }

  void onCompletion(Kind kind, long nowNanos) {
    if (kind == Kind.WRITE) {
      at(nowNanos).writes++;
    } else {
      at(nowNanos).reads++;
    }
  }

  void onLatency(long dueNanos, long latencyNanos) {
    long micros = (latencyNanos + Time.MICROSECOND / 2) / Time.MICROSECOND;
    Part part = at(dueNanos);
    part.succeeded++;
    part.latencyMicros += micros;
    part.maxLatencyMicros = Math.max(part.maxLatencyMicros, micros);
  }

  List<Slice> slices() {
    return parts.length == 0 ? List.of() : Arrays.stream(parts).map(Part::toSlice).toList();
  }

  private Part at(long nanos) {
    return nanos < durationNanos ? parts[(int) (nanos * Slice.COUNT / durationNanos)] : discarded;
  }
}
