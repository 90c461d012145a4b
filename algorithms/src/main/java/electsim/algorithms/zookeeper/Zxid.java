package electsim.algorithms.zookeeper;

import electsim.core.api.Log;

/** Transaction ids: the epoch in the upper half, and a counter from 1 in the lower. */
public final class Zxid {
  private Zxid() {}

  /** The id of a log's last write. */
  public static long of(Log log) {
    return (log.lastTerm() << Integer.SIZE) | log.lengthInTerm();
  }

  static String format(long zxid) {
    return "0x" + Long.toHexString(zxid);
  }

  static String format(Log log) {
    return format(of(log));
  }
}
