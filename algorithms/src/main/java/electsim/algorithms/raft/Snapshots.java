package electsim.algorithms.raft;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import electsim.core.model.Time;

/**
 * When a node takes a snapshot and drops the log before it, and what a snapshot costs to send and
 * to load. Taking one costs nothing, since it is done in the background.
 *
 * @param everyEntries how many entries must have been applied since the last
 * @param leastInterval the least time from one to the next
 * @param trailingEntries how many entries before the snapshot it keeps, for slow followers
 */
public record Snapshots(
    long dataBytes,
    long bytesPerSecond,
    long everyEntries,
    Distribution leastInterval,
    long trailingEntries) {
  public static final Setting<Long> DATA_SIZE =
      Setting.bytes("dataSize", 0, "The size of a snapshot of the data")
          .range(0, 1e12)
          .clusterWide();
  public static final Setting<Long> RATE =
      Setting.bytes(
              "snapshotBytesPerSecond",
              100_000_000,
              "How much of a snapshot a server loads or sends in a second")
          .range(100_000, 1e15)
          .clusterWide();

  /** With the size and the rate that these settings give. */
  public static Snapshots of(
      Settings settings, long everyEntries, Distribution leastInterval, long trailingEntries) {
    return new Snapshots(
        settings.get(DATA_SIZE), settings.get(RATE), everyEntries, leastInterval, trailingEntries);
  }

  /** How long a node takes to load a snapshot, when it starts and when it has been sent one. */
  long loadNanos() {
    return dataBytes == 0 ? 0 : nanosFor(dataBytes);
  }

  long nanosFor(long bytes) {
    return Math.round((double) bytes * Time.SECOND / bytesPerSecond);
  }
}
