package electsim.reports.replay;

import electsim.core.trace.TraceEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The first and the last events of one kind. Unlike a sample it is complete outside one gap, so a
 * heartbeat missing from the picture is one that was never sent.
 */
final class Excerpt {
  /** An event, and its place in the trace. */
  record Entry(long order, TraceEvent event, boolean routine) {}

  private final String kind;
  private final int half;
  private final Consumer<Entry> onOmitted;
  private final List<Entry> head = new ArrayList<>();
  private final Deque<Entry> tail = new ArrayDeque<>();
  private long omitted;
  private long gapFromNanos = Long.MAX_VALUE;
  private long gapToNanos = Long.MIN_VALUE;

  Excerpt(String kind, int capacity, Consumer<Entry> onOmitted) {
    this.kind = kind;
    this.half = capacity / 2;
    this.onOmitted = onOmitted;
  }

  void add(Entry entry) {
    if (head.size() < half) {
      head.add(entry);
      return;
    }
    tail.addLast(entry);
    if (tail.size() > half) {
      Entry oldest = tail.removeFirst();
      gapFromNanos = Math.min(gapFromNanos, oldest.event().atNanos());
      gapToNanos = Math.max(gapToNanos, oldest.event().atNanos());
      omitted++;
      onOmitted.accept(oldest);
    }
  }

  Stream<Entry> entries() {
    return Stream.concat(head.stream(), tail.stream());
  }

  Optional<Recording.Gap> gap() {
    return omitted == 0
        ? Optional.empty()
        : Optional.of(new Recording.Gap(kind, omitted, gapFromNanos, gapToNanos));
  }
}
