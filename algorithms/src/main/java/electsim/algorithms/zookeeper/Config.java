package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.optimized.Optimizations;
import electsim.algorithms.zookeeper.session.SessionLimits;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Time;
import java.util.List;

/** One server's settings for Zab, whichever election runs above it. */
record Config(
    Version version,
    long pingNanos,
    long syncLimitNanos,
    long initLimitNanos,
    long dialLimitNanos,
    long oneDialLimitNanos,
    long redialNanos,
    boolean standaloneEnabled,
    boolean forceSync,
    long dataBytes,
    long snapshotBytesPerSecond,
    int commitLogCount,
    double snapshotSizeFactor,
    SessionLimits sessionLimits,
    Overheads overheads) {

  static final Setting<Long> TICK_TIME =
      Setting.millis("tickTime", 2000, "The unit of the limits. The leader pings twice a tick")
          .range(Time.MILLISECOND, Time.HOUR);
  static final Setting<Integer> INIT_LIMIT =
      Setting.integer("initLimit", 10, "Ticks allowed for each step of joining a leader");
  static final Setting<Integer> SYNC_LIMIT =
      Setting.integer("syncLimit", 5, "Ticks of silence that leader and learners tolerate");
  static final Setting<Integer> DIAL_LIMIT =
      Setting.integer(
              "connectToLearnerMasterLimit",
              1,
              "Ticks allowed for dialling the winner. Default: initLimit")
          .withoutDefault();
  static final Setting<Long> REDIAL =
      Setting.millis(
              "leaderConnectDelayDuringRetryMs", 100, "The sleep after the winner refuses a dial")
          .orZero();
  static final Setting<Boolean> FORCE_SYNC =
      Setting.flag("forceSync", true, "Whether a write is synced before it is acknowledged");
  static final Setting<Long> DATA_SIZE =
      Setting.bytes("dataSize", 0, "The size of a snapshot of the tree").range(0, 1e12);
  static final Setting<Long> SNAPSHOT_RATE =
      Setting.bytes(
              "snapshotBytesPerSecond",
              100_000_000,
              "How much of a snapshot a server writes, loads or sends in a second")
          .range(100_000, 1e15);
  static final Setting<Integer> COMMIT_LOG_COUNT =
      Setting.integer("commitLogCount", 500, "Recent writes kept in memory, to send as a DIFF");
  static final Setting<Double> SNAPSHOT_SIZE_FACTOR =
      Setting.number(
              "snapshotSizeFactor",
              0.33,
              "Older writes go as a DIFF while they are under this share of a snapshot; -1 for never")
          .range(-1_000_000, 1_000_000);
  static final Setting<Boolean> STANDALONE =
      Setting.flag("standaloneEnabled", true, "Whether a lone server does without an election")
          .clusterWide();

  static final List<Setting<?>> SETTINGS =
      List.of(
          TICK_TIME,
          INIT_LIMIT,
          SYNC_LIMIT,
          Quorum.SIZE,
          Groups.GROUP,
          Groups.WEIGHT,
          DATA_SIZE,
          SNAPSHOT_RATE,
          COMMIT_LOG_COUNT,
          SNAPSHOT_SIZE_FACTOR,
          FORCE_SYNC,
          DIAL_LIMIT,
          REDIAL,
          SessionLimits.MIN,
          SessionLimits.MAX,
          STANDALONE);

  /** The accelerated heartbeat shortens the pings and the sync limit, but not {@code initLimit}. */
  static Config of(Settings given, Optimizations switches) {
    Version version = Version.of(given);
    Settings settings = version.inEffect(given);
    boolean ownLimit = !version.dialsLeaderBySyncLimit() && settings.find(DIAL_LIMIT).isPresent();
    return new Config(
        version,
        switches.accelerate(settings.get(TICK_TIME) / 2),
        switches.accelerate(ticks(settings, SYNC_LIMIT)),
        ticks(settings, INIT_LIMIT),
        version.dialsLeaderWithoutDeadline()
            ? Time.LIMIT
            : ticks(settings, ownLimit ? DIAL_LIMIT : INIT_LIMIT),
        version.dialsLeaderBySyncLimit() ? ticks(settings, SYNC_LIMIT) : Time.LIMIT,
        settings.get(REDIAL),
        settings.get(STANDALONE),
        settings.get(FORCE_SYNC),
        settings.get(DATA_SIZE),
        settings.get(SNAPSHOT_RATE),
        settings.get(COMMIT_LOG_COUNT),
        settings.get(SNAPSHOT_SIZE_FACTOR),
        SessionLimits.of(settings, settings.get(TICK_TIME)),
        Overheads.of(settings));
  }

  private static long ticks(Settings settings, Setting<Integer> limit) {
    long nanos = settings.get(limit) * settings.get(TICK_TIME);
    InvalidSetting.require(
        nanos <= Time.LIMIT, limit.name(), "times tickTime must be at most a year");
    return nanos;
  }

  /** The time to write or load a snapshot of the whole tree. */
  long snapshotNanos() {
    return serializingNanos(dataBytes);
  }

  long serializingNanos(long bytes) {
    return Time.seconds((double) bytes / snapshotBytesPerSecond);
  }
}
