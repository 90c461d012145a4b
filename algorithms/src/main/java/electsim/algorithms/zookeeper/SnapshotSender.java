package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Packet.Snap;
import electsim.core.api.Context;
import electsim.core.api.Timer;

/**
 * Streams the tree to a learner, as fast as the slower of serialising and the network allows. It
 * goes in pieces so that the learner keeps hearing from the leader, and pings to others get
 * through.
 */
final class SnapshotSender {
  /** About the largest window of a TCP connection on Linux. */
  private static final long PIECE_BYTES = 4 << 20;

  private final Context context;
  private final Config config;
  private final Link link;
  private final Runnable whenSent;
  private final Timer serializing;
  private long bytesLeft;
  private long lastSentNanos;

  SnapshotSender(Server server, Link link, Runnable whenSent) {
    this.context = server.context();
    this.config = server.config();
    this.link = link;
    this.whenSent = whenSent;
    this.serializing = context.timer("snapshot piece", this::sendPiece);
    this.bytesLeft = config.dataBytes();
    this.lastSentNanos = context.nowNanos();
  }

  /** The connection has room for a piece, which was being serialised while the last travelled. */
  void onWindow() {
    long readyNanos = lastSentNanos + config.serializingNanos(nextPieceBytes());
    serializing.start(Math.max(0, readyNanos - context.nowNanos()));
  }

  void cancel() {
    serializing.cancel();
  }

  private long nextPieceBytes() {
    return Math.min(PIECE_BYTES, bytesLeft);
  }

  private void sendPiece() {
    long bytes = nextPieceBytes();
    bytesLeft -= bytes;
    lastSentNanos = context.nowNanos();
    link.send(new Snap(bytes, bytesLeft));
    if (bytesLeft == 0) {
      whenSent.run();
    }
  }
}
