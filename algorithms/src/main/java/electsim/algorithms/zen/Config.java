package electsim.algorithms.zen;

import electsim.core.api.Settings;
import electsim.core.model.Time;

/** One node's settings, with the derived defaults filled in. */
record Config(
    int majorVersion,
    int minimumMasterNodes,
    long pingTimeoutNanos,
    boolean seedsDataNodes,
    boolean ignoresDataNodes,
    Detection detection,
    Joining joining,
    long publishTimeoutNanos,
    long commitTimeoutNanos,
    long connectTimeoutNanos,
    int maxRivalPings,
    boolean sendsLeave,
    boolean blocksReads) {
  /** The {@code fd.} settings. */
  record Detection(long intervalNanos, long timeoutNanos, int attempts, boolean reconnects) {}

  /** The settings for joins. */
  record Joining(long timeoutNanos, int attempts, long retryDelayNanos, long waitForJoinsNanos) {}

  static Config of(Settings settings, int minimumMasterNodes) {
    int major = settings.release(Zen.VERSION).major();
    long pingNanos = settings.get(Zen.PING_TIMEOUT);
    long joinNanos = settings.find(Zen.JOIN_TIMEOUT).orElse(Math.min(Time.LIMIT, 20 * pingNanos));
    long publishNanos = settings.get(Zen.PUBLISH_TIMEOUT);
    return new Config(
        major,
        minimumMasterNodes,
        pingNanos,
        settings.get(Zen.SEEDS).equals("all"),
        settings.get(major >= 5 ? Zen.IGNORE_NON_MASTERS : Zen.FILTER_DATA),
        new Detection(
            settings.get(Zen.FD_INTERVAL),
            settings.get(Zen.FD_TIMEOUT),
            settings.get(Zen.FD_RETRIES),
            settings.get(Zen.FD_RECONNECT)),
        new Joining(
            joinNanos,
            settings.get(Zen.JOIN_ATTEMPTS),
            settings.get(Zen.JOIN_RETRY_DELAY),
            settings.find(Zen.WAIT_FOR_JOINS).orElse(joinNanos / 2)),
        publishNanos,
        settings.find(Zen.COMMIT_TIMEOUT).orElse(publishNanos),
        settings.get(Zen.CONNECT_TIMEOUT),
        settings.get(Zen.MAX_RIVAL_PINGS),
        settings.get(Zen.SEND_LEAVE),
        settings.get(Zen.NO_MASTER_BLOCK).equals("all"));
  }

  /** Whether it behaves as 5.x and 6.x do, and not as 2.4. */
  boolean since5() {
    return majorVersion >= 5;
  }
}
