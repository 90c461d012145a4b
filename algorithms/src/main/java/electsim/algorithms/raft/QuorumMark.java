package electsim.algorithms.raft;

import electsim.core.api.Membership;
import electsim.core.api.NodeSet;

/** The highest value that a quorum has reached, where each voter's value only rises. */
public final class QuorumMark {
  private Membership membership;
  private long[] values;
  private NodeSet above = new NodeSet();
  private long mark;

  /** Values up to the floor do not count. */
  public QuorumMark(Membership membership, long floor) {
    this.membership = membership;
    this.values = new long[membership.voters().length];
    this.mark = floor;
  }

  public long mark() {
    return mark;
  }

  /** Takes a node's value, and tells whether the mark has risen. Only a rise visits every voter. */
  public boolean raise(int id, long value) {
    int place = value > mark ? membership.placeOfVoter(id) : -1;
    if (place < 0) {
      return false;
    }
    values[place] = Math.max(values[place], value);
    if (!above.add(id) || !membership.isQuorum(above)) {
      return false;
    }
    long lowestAbove = value;
    for (long other : values) {
      if (other > mark) {
        lowestAbove = Math.min(lowestAbove, other);
      }
    }
    mark = lowestAbove;
    for (int i = 0; i < values.length; i++) {
      if (values[i] == mark) {
        above.remove(membership.voters()[i]);
      }
    }
    return true;
  }
}
