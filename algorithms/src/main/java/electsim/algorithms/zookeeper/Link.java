package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.optimized.Batcher;
import electsim.algorithms.raft.optimized.Optimizations;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.StableStart;
import electsim.core.api.Timer;
import java.util.function.Function;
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

  private Link(
      Server server, Listener listener, long limitNanos, Function<Link, Connection> opener) {
    Context context = server.context();
    this.listener = listener;
    this.readTimeout = context.timer("read timeout", this::onSilence);
    this.connection = opener.apply(this);
    connection.sharePackets();
    Optimizations switches = server.ensemble().switches();
    this.batcher =
        switches.batching()
            ? new Batcher(
                context, switches.batchWindowNanos(), (to, packet) -> connection.send(packet))
            : null;
    tolerate(limitNanos);
  }

  /** Takes over a connection that has just opened. */
  static Link joining(Server server, Connection connection, Listener listener) {
    Link link = new Link(server, listener, server.config().initLimitNanos(), unused -> connection);
    connection.handOver(link);
    return link;
  }

  static Link settled(Server server, StableStart start, int peer, Listener listener) {
    long limitNanos = server.config().syncLimitNanos();
    return new Link(server, listener, limitNanos, link -> start.established(peer, PORT, link));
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
