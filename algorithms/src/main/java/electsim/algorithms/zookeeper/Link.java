package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.optimized.Batcher;
import electsim.algorithms.raft.optimized.Optimizations;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import org.jspecify.annotations.Nullable;

/**
 * One end of the socket between a leader and a learner, and the whole of their failure detection: a
 * closed socket is noticed at once, and a silent one when a read times out.
 */
final class Link implements Connection.Handler {
  /** The leader's quorum port. */
  static final int PORT = 1;

  /** The owner of a link. */
  interface Listener {
    void onPacket(Message packet);

    /** The link has closed, other than by {@link Link#close}. */
    void onLost(String reason);
  }

  private final Listener listener;
  private final Timer readTimeout;
  private final Connection connection;
  private final @Nullable Batcher batcher;
  private long limitNanos;

  /** Takes over a connection that has just opened. */
  Link(Server server, Connection connection, Listener listener) {
    Context context = server.context();
    this.listener = listener;
    this.readTimeout = context.timer("read timeout", this::onSilence);
    this.connection = connection;
    connection.handOver(this);
    connection.sharePackets();
    Optimizations switches = server.ensemble().switches();
    this.batcher =
        switches.batching()
            ? new Batcher(
                context, switches.batchWindowNanos(), (to, packet) -> connection.send(packet))
            : null;
    tolerate(server.config().initLimitNanos());
  }

  int peer() {
    return connection.peer();
  }

  boolean isOpen() {
    return connection.isOpen();
  }

  /** Sets the longest silence, from now and from every later packet of any kind. */
  void tolerate(long silenceNanos) {
    limitNanos = silenceNanos;
    readTimeout.start(limitNanos);
  }

  void send(Packet packet) {
    if (batcher == null) {
      connection.send(packet);
    } else if (packet instanceof Packet.Traffic) {
      batcher.send(peer(), packet);
    } else {
      batcher.sendNow(peer(), packet);
    }
  }

  void close() {
    readTimeout.cancel();
    connection.close();
  }

  @Override
  public void onMessage(Connection unused, Message message) {
    readTimeout.start(limitNanos);
    listener.onPacket(message);
  }

  @Override
  public void onClose(Connection unused, Connection.End end) {
    close();
    listener.onLost("the socket closed");
  }

  private void onSilence() {
    close();
    listener.onLost("the read timed out");
  }
}
