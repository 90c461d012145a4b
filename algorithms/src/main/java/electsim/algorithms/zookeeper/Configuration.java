package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Request;
import org.jspecify.annotations.Nullable;

/**
 * A list of servers, like {@code QuorumVerifier}. In the log it is the write that proposes it.
 *
 * @param version the zxid of that write. A list that an operator wrote has 0, until its first
 *     leader numbers it with the start of its epoch
 */
record Configuration(long version, Membership members) implements Request.Operation {
  static final Configuration NONE = new Configuration(0, Membership.NONE);

  /** The one that a log's last write proposes, if it does. */
  static @Nullable Configuration endingOf(Log log) {
    Request write = log.lastRequest();
    return write != null && write.operation() instanceof Configuration proposed ? proposed : null;
  }

  boolean isNewerThan(Configuration other) {
    return version > other.version;
  }

  /** Whether a {@code reconfig} made it. */
  boolean isChange() {
    return version != Zxid.of(version >>> Integer.SIZE, 0);
  }

  @Override
  public String toString() {
    return members + " (version " + Zxid.format(version) + ")";
  }
}
