package electsim.algorithms.zookeeper.session;

import electsim.core.api.Log;

/**
 * Transaction ids, which Zab and the clients share: the epoch in the upper half, and a counter from
 * 1 in the lower.
 */
public final class Zxid {
  private Zxid() {}

  /** The id of a log's last write. */
  public static long of(Log log) {
    return of(log.lastTerm(), log.lengthInTerm());
  }

  public static long of(long epoch, long counter) {
    return (epoch << Integer.SIZE) | counter;
  }

  public static String format(long zxid) {
    return "0x" + Long.toHexString(zxid);
  }

  public static String format(Log log) {
    return format(of(log));
  }
}
