package electsim.core.engine.tcp;

import java.util.Map;
import java.util.TreeMap;

/** Puts segments in order, and acknowledges each one at once. */
public final class Receiver {
  private final TreeMap<Long, Long> blocks = new TreeMap<>();
  private long next;
  private long echoNanos;

  public Ack receive(Segment segment) {
    if (segment.start <= next && segment.end >= next) {
      echoNanos = segment.sentNanos;
    }
    if (segment.start > next) {
      addBlock(segment.start, segment.end);
    } else {
      next = joinBlocks(0, Math.max(next, segment.end));
    }
    return new Ack(next, blocks.isEmpty() ? Map.of() : new TreeMap<>(blocks), echoNanos);
  }

  private void addBlock(long start, long end) {
    Map.Entry<Long, Long> before = blocks.floorEntry(start);
    long first = before != null && before.getValue() >= start ? before.getKey() : start;
    blocks.put(first, joinBlocks(first, end));
  }

  /** Removes the blocks that begin within a run or at its end, and tells how far they extend it. */
  private long joinBlocks(long start, long end) {
    Map<Long, Long> touched = blocks.subMap(start, true, end, true);
    long joinedEnd = end;
    for (long blockEnd : touched.values()) {
      joinedEnd = Math.max(joinedEnd, blockEnd);
    }
    touched.clear();
    return joinedEnd;
  }
}
