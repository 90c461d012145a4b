package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.model.Member;

/** A candidate, with the history that it stands on. */
record Vote(int leader, long epoch, long zxid) {
  /** An observer's starting vote, which any real one beats. */
  static final Vote NONE = new Vote(Member.NOBODY, -1, -1);

  boolean isAheadOf(Vote other) {
    return epoch != other.epoch ? epoch > other.epoch : zxid > other.zxid;
  }

  /** The higher epoch wins, then the higher zxid, then the higher id. */
  boolean beats(Vote other) {
    return isAheadOf(other) || (!other.isAheadOf(this) && leader > other.leader);
  }

  @Override
  public String toString() {
    return leader == Member.NOBODY
        ? "nobody"
        : leader + " (epoch " + epoch + ", zxid " + Zxid.format(zxid) + ")";
  }
}
