package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Transport.Dialling;
import electsim.core.api.Settings;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * One node's settings.
 *
 * @param health null if the node does not time its disk
 */
record Config(
    Product product,
    Scheduling scheduling,
    Checking leaderCheck,
    Checking followerCheck,
    Discovery discovery,
    Dialling dialling,
    long reconnectIntervalNanos,
    long publishTimeoutNanos,
    long lagTimeoutNanos,
    boolean autoShrink,
    boolean votingOnly,
    boolean blocksReads,
    @Nullable Health health,
    Overheads overheads) {
  /** One agrees on a version of the wire protocol, and the next tells who is there. */
  private static final int HANDSHAKES = 2;

  /** The {@code election.} settings. */
  record Scheduling(long initialNanos, long backOffNanos, long maxNanos, long durationNanos) {}

  /** The settings of one of the two checks. */
  record Checking(long intervalNanos, long timeoutNanos, int retries) {
    static Checking of(Settings settings, Keys.CheckKeys keys) {
      return new Checking(
          settings.get(keys.interval()),
          settings.get(keys.timeout()),
          settings.get(keys.retryCount()));
    }

    /** From the first check that goes unanswered until the last has timed out. */
    long silenceNanos() {
      double nanos = (double) retries * timeoutNanos + (retries - 1.0) * intervalNanos;
      return (long) Math.min(Time.LIMIT, nanos);
    }
  }

  /** The {@code discovery.} settings. */
  record Discovery(long intervalNanos, long requestTimeoutNanos, Dialling probing) {}

  /** The {@code monitor.fs.health.} settings. */
  record Health(long intervalNanos, long thresholdNanos) {}

  static Config of(Settings settings, Product product) {
    long initialNanos = settings.get(Keys.INITIAL_TIMEOUT);
    long maxNanos = settings.get(Keys.MAX_TIMEOUT);
    InvalidSetting.require(
        maxNanos >= initialNanos,
        Keys.MAX_TIMEOUT.name(),
        "must be at least election.initial_timeout, which is " + Time.format(initialNanos));
    long connectNanos = settings.get(Keys.CONNECT_TIMEOUT);
    boolean openSearch = product == Product.OPENSEARCH;
    return new Config(
        product,
        new Scheduling(
            initialNanos, settings.get(Keys.BACK_OFF_TIME), maxNanos, settings.get(Keys.DURATION)),
        Checking.of(settings, Keys.LEADER_CHECK),
        Checking.of(settings, Keys.FOLLOWER_CHECK),
        new Discovery(
            settings.get(Keys.FIND_PEERS_INTERVAL),
            settings.get(Keys.REQUEST_PEERS_TIMEOUT),
            new Dialling(
                settings.get(Keys.PROBE_CONNECT_TIMEOUT),
                HANDSHAKES,
                settings.get(Keys.PROBE_HANDSHAKE_TIMEOUT))),
        new Dialling(connectNanos, HANDSHAKES, connectNanos),
        settings.get(Keys.RECONNECT_INTERVAL),
        settings.get(Keys.PUBLISH_TIMEOUT),
        settings.get(Keys.LAG_TIMEOUT),
        settings.get(Keys.AUTO_SHRINK),
        !openSearch && settings.get(Elasticsearch.VOTING_ONLY),
        settings
            .get(openSearch ? OpenSearch.NO_MANAGER_BLOCK : Elasticsearch.NO_MASTER_BLOCK)
            .equals("all"),
        openSearch && settings.get(OpenSearch.HEALTH_ENABLED)
            ? new Health(
                settings.get(OpenSearch.HEALTH_INTERVAL), settings.get(OpenSearch.HEALTH_THRESHOLD))
            : null,
        Overheads.of(settings));
  }
}
