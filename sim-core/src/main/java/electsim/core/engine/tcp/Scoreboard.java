package electsim.core.engine.tcp;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The segments that the receiver is not known to have. Each is in flight or waits for its turn. */
final class Scoreboard {
  /** Those that have been sent, whether in flight or lost, by their first message. */
  private final TreeMap<Long, Segment> outstanding = new TreeMap<>();

  /** In the order of their sending. */
  private final Set<Segment> inFlight = new LinkedHashSet<>();

  /** By their first message, so the lost ones come before the new. */
  private final TreeMap<Long, Segment> waiting = new TreeMap<>();

  private long turns;

  void add(Segment unsent) {
    waiting.put(unsent.start, unsent);
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  int outstanding() {
    return outstanding.size();
  }

  int inFlight() {
    return inFlight.size();
  }

  /** The outstanding segment with the earliest messages. */
  Segment first() {
    return outstanding.firstEntry().getValue();
  }

  Segment last() {
    return outstanding.lastEntry().getValue();
  }

  @Nullable Segment longestInFlight() {
    return inFlight.isEmpty() ? null : inFlight.iterator().next();
  }

  /** Puts the first waiting segment in flight, with as many of the next as fit into its packet. */
  Segment takeWaiting() {
    Segment segment = waiting.pollFirstEntry().getValue();
    while (hasWaiting() && segment.absorb(waiting.firstEntry().getValue())) {
      outstanding.remove(waiting.pollFirstEntry().getKey());
    }
    segment.turn = ++turns;
    outstanding.put(segment.start, segment);
    inFlight.add(segment);
    return segment;
  }

  void markLost(Segment segment) {
    inFlight.remove(segment);
    waiting.put(segment.start, segment.again());
  }

  void markAllLost() {
    List.copyOf(inFlight).forEach(this::markLost);
  }

  /** Strikes off the segments that lie within a run of messages, and adds them to a list. */
  void strikeOff(long start, long end, List<Segment> delivered) {
    Iterator<Segment> run = outstanding.subMap(start, end).values().iterator();
    while (run.hasNext()) {
      Segment segment = run.next();
      if (segment.end <= end) {
        run.remove();
        inFlight.remove(segment);
        waiting.remove(segment.start);
        delivered.add(segment);
      }
    }
  }
}
