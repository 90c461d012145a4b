package electsim.core.engine.tcp;

/** One packet on the wire, with the messages numbered from {@code start} up to {@code end}. */
public final class Segment {
  /** The data that fits into an Ethernet frame. A larger message still counts as one packet. */
  public static final int MAX_BYTES = 1448;

  final long start;
  long end;
  long bytes;

  /** Whether its messages have been on the wire before. */
  final boolean resent;

  long sentNanos;

  /** Its place among the sender's transmissions. */
  long turn;

  Segment(long start, long end, long bytes, boolean resent) {
    this.start = start;
    this.end = end;
    this.bytes = bytes;
    this.resent = resent;
  }

  /** The data that it puts on the wire. Of a large message, only the lost packet goes again. */
  public long wireBytes() {
    return resent ? Math.min(bytes, MAX_BYTES) : bytes;
  }

  Segment again() {
    return new Segment(start, end, bytes, true);
  }

  /** Takes in the messages of the next segment, if they follow on and fit. */
  boolean absorb(Segment next) {
    if (next.start != end || next.resent != resent || bytes + next.bytes > MAX_BYTES) {
      return false;
    }
    end = next.end;
    bytes += next.bytes;
    return true;
  }
}
