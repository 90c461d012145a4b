package electsim.algorithms.raft;

/** The highest value that a quorum has reached, where each voter's value only rises. */
final class QuorumMark {
  private final long[] values;
  private final int quorum;
  private long mark;
  private int votersAbove;

  /** Values up to the floor do not count. */
  QuorumMark(int nodes, int quorum, long floor) {
    this.values = new long[nodes];
    this.quorum = quorum;
    this.mark = floor;
  }

  long mark() {
    return mark;
  }

  /** Takes a voter's value, and tells whether the mark has risen. Only a rise visits every node. */
  boolean raise(int nodeIndex, long value) {
    long old = values[nodeIndex];
    if (value <= old) {
      return false;
    }
    values[nodeIndex] = value;
    if (old > mark || value <= mark || ++votersAbove < quorum) {
      return false;
    }
    long lowestAbove = value;
    for (long other : values) {
      if (other > mark) {
        lowestAbove = Math.min(lowestAbove, other);
      }
    }
    mark = lowestAbove;
    for (long other : values) {
      if (other == mark) {
        votersAbove--;
      }
    }
    return true;
  }
}
