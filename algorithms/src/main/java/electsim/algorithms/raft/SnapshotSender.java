package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.InstallSnapshot;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.function.Consumer;

/**
 * Sends a follower a snapshot, in chunks on a connection of its own, so that heartbeats and appends
 * go on beside it. It goes as fast as the leader reads it, unless the network is slower.
 */
final class SnapshotSender implements Connection.Handler {
  private static final long LEAST_CHUNK_BYTES = 1 << 16;
  private static final long MOST_CHUNKS = 1 << 14;
  private static final long STALL_TIMEOUT_NANOS = Time.seconds(10);

  private final RaftNode node;
  private final Snapshots snapshots;
  private final long term;
  private final Log snapshot;
  private final Configuration configuration;
  private final Consumer<Boolean> whenOver;
  private final long chunkBytes;
  private final long window;
  private final Timer reading;
  private final Timer stall;
  private final Connection connection;
  private long unsentBytes;
  private long unanswered;

  /** Begins, and tells {@code whenOver} whether the follower installed it. */
  SnapshotSender(Leader leader, int follower, Log snapshot, Consumer<Boolean> whenOver) {
    this.node = leader.node();
    this.snapshots = node.rules().snapshots();
    this.term = leader.term();
    this.snapshot = snapshot;
    this.configuration = node.storage().latestConfiguration().asOf(snapshot.length());
    this.whenOver = whenOver;
    this.unsentBytes = snapshots.dataBytes();
    this.chunkBytes = Math.max(LEAST_CHUNK_BYTES, unsentBytes / MOST_CHUNKS);
    // Enough to fill the path, and no more: what queued at the host would hold up heartbeats.
    double bytesPerSecond =
        Math.min((double) snapshots.bytesPerSecond(), node.cluster().bytesPerSecond());
    double pathBytes =
        bytesPerSecond * node.cluster().roundTripNanos(node.id(), follower) / Time.SECOND;
    this.window = 2 + Math.round(pathBytes / chunkBytes);
    Context context = node.context();
    this.reading = context.timer("snapshot chunk", this::sendChunk);
    this.stall = context.timer("snapshot timeout", () -> end(false));
    this.connection = context.connect(follower, SnapshotReceiver.PORT, STALL_TIMEOUT_NANOS, this);
    context.note("sends " + follower + " a snapshot up to index " + snapshot.length());
  }

  @Override
  public void onOpen(Connection opened) {
    readChunk();
  }

  private void readChunk() {
    reading.start(snapshots.nanosFor(Math.min(chunkBytes, unsentBytes)));
  }

  private void sendChunk() {
    long bytes = Math.min(chunkBytes, unsentBytes);
    unsentBytes -= bytes;
    unanswered++;
    connection.send(new InstallSnapshot(term, snapshot, configuration, bytes, unsentBytes == 0));
    if (!stall.isRunning()) {
      stall.start(STALL_TIMEOUT_NANOS);
    }
    readIfThereIsRoom();
  }

  private void readIfThereIsRoom() {
    if (unsentBytes > 0 && unanswered < window && !reading.isRunning()) {
      readChunk();
    }
  }

  @Override
  public void onMessage(Connection from, Message answer) {
    if (answer instanceof AppendAccepted) {
      end(true);
      node.onMessage(connection.peer(), answer);
      return;
    }
    if (--unanswered > 0) {
      stall.start(STALL_TIMEOUT_NANOS);
    } else if (unsentBytes == 0) {
      stall.start(STALL_TIMEOUT_NANOS + snapshots.loadNanos()); // It has yet to load the whole.
    } else {
      stall.cancel();
    }
    readIfThereIsRoom();
  }

  @Override
  public void onClose(Connection closed, Connection.End end) {
    end(false);
  }

  private void end(boolean installed) {
    stop();
    whenOver.accept(installed);
  }

  void stop() {
    reading.cancel();
    stall.cancel();
    connection.close();
  }
}
