package electsim.core.engine.network;

import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.network.Packet.Kind;
import electsim.core.model.Time;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection that a protocol manages itself. The host shakes hands and hangs up even
 * for a paused process, which hears of it through its inbox.
 */
public final class Socket extends ByteStream implements Connection {
  /** Linux stops retransmitting after about this long (tcp_retries2 = 15). */
  private static final long PATIENCE_NANOS = Time.seconds(924.6);

  /** It stops much sooner once the process has closed the socket (8 retries for an orphan). */
  private static final long CLOSED_PATIENCE_NANOS = Time.seconds(102.2);

  private static final int FORGOTTEN = -1;

  /** What the process knows. */
  private enum State {
    DIALLING,
    ACCEPTING,
    OPEN,
    CLOSED
  }

  private final int port;
  private State state;
  private @Nullable Handler handler;
  private @Nullable Socket other;
  private @Nullable Alarm dialTimeout;

  /** The life of the host's network stack to which this end belongs. */
  private int stackLife;

  /** Its place in {@link Sockets}. */
  int position = -1;

  private Socket(Endpoint owner, Endpoint peer, int port, State state) {
    super(owner, peer);
    this.port = port;
    this.state = state;
    this.stackLife = owner.stackLife();
  }

  public static Socket dial(
      Endpoint owner, Endpoint peer, int port, long timeoutNanos, Handler handler) {
    Socket socket = new Socket(owner, peer, port, State.DIALLING);
    socket.handler = handler;
    owner.sockets.add(socket);
    socket.dialTimeout = Alarm.of(socket::onGivenUp);
    owner.setAfter(socket.dialTimeout, timeoutNanos);
    socket.signal(Kind.SYN);
    return socket;
  }

  /** Makes one end of a connection of a stable start. The second end names the first. */
  public static Socket established(
      Endpoint owner, Endpoint peer, int port, Handler handler, @Nullable Socket other) {
    Socket socket = new Socket(owner, peer, port, State.OPEN);
    socket.handler = handler;
    owner.sockets.add(socket);
    if (other != null) {
      socket.pairWith(other);
    }
    return socket;
  }

  @Override
  public int peer() {
    return to.id;
  }

  @Override
  public boolean isOpen() {
    return state == State.OPEN;
  }

  @Override
  public void send(Message message) {
    if (isOpen()) {
      from.send(packet(Kind.DATA), message);
    } else if (from.transport.tracer != null) {
      from.transport.tracer.note(from, "cannot send " + message + ": no connection to " + to.id);
    }
  }

  @Override
  public void close() {
    if (state == State.CLOSED) {
      return;
    }
    markClosed();
    if (other == null) {
      dropBacklog("the dial was abandoned");
    } else {
      from.sendWhenSynced(packet(Kind.FIN));
    }
  }

  @Override
  public void handOver(Handler handler) {
    this.handler = handler;
  }

  /** Closes this end without a word to the other. */
  void markClosed() {
    state = State.CLOSED;
    from.sockets.remove(this);
    stopDialTimeout();
  }

  /** A packet that this end sent has reached the other host. */
  void arrive(Packet packet) {
    if (!to.answers()) {
      hold(packet, Wire.LOST);
    } else if (packet.kind == Kind.SYN) {
      from.transport.pool.release(packet);
      answerDial();
    } else {
      Objects.requireNonNull(other).receive(packet);
    }
  }

  /** The process handles a message that this end sent. */
  public void handleAtOtherEnd(Message message) {
    Socket end = Objects.requireNonNull(other);
    if (end.isOpen()) {
      Objects.requireNonNull(end.handler).onMessage(end, message);
    }
  }

  /** As {@link Packet#prefetch}. */
  int prefetch() {
    return stackLife + (other == null ? 0 : other.stackLife + (other.handler == null ? 0 : 1));
  }

  public boolean isOtherEndOpen() {
    return other != null && other.isOpen();
  }

  @Override
  long patienceNanos() {
    return state == State.CLOSED ? CLOSED_PATIENCE_NANOS : PATIENCE_NANOS;
  }

  @Override
  void onGivenUp() {
    dropBacklog("the connection timed out");
    stackLife = FORGOTTEN;
    tell(End.TIMED_OUT);
  }

  @Override
  boolean isOrphaned() {
    return stackLife != from.stackLife();
  }

  private void answerDial() {
    if (state == State.CLOSED) {
      return;
    }
    boolean listening = to.sockets.listener(port) != null;
    Socket end = new Socket(to, from, port, listening ? State.ACCEPTING : State.CLOSED);
    end.pairWith(this);
    if (listening) {
      to.sockets.add(end);
    }
    end.signal(listening ? Kind.SYN_ACK : Kind.REFUSAL);
  }

  private void receive(Packet packet) {
    Kind kind = packet.kind;
    if (isOrphaned()) {
      from.transport.drop(packet, "the host no longer knows the connection");
      if (kind != Kind.FIN && kind != Kind.REFUSAL) {
        reset();
      }
    } else if (state == State.CLOSED) {
      from.transport.drop(packet, "the connection is closed");
    } else if (kind == Kind.DATA) {
      from.receive(packet);
    } else {
      from.transport.pool.release(packet);
      stopDialTimeout();
      receiveSignal(kind);
    }
  }

  private void receiveSignal(Kind kind) {
    if (kind == Kind.SYN_ACK) {
      signal(Kind.ACK);
    }
    if (kind == Kind.SYN_ACK || kind == Kind.ACK) {
      from.post(this::open);
    } else {
      dropBacklog("the connection is closed");
      tell(kind == Kind.REFUSAL ? End.REFUSED : End.CLOSED);
    }
  }

  /** Tells the other end that this one is gone. */
  private void reset() {
    dropBacklog("its sender died");
    stackLife = from.stackLife();
    signal(Kind.FIN);
  }

  private void open() {
    if (state == State.ACCEPTING) {
      handler = from.sockets.listener(port);
    }
    if (handler == null) {
      close();
    } else if (state != State.CLOSED) {
      state = State.OPEN;
      handler.onOpen(this);
    }
  }

  private void tell(End end) {
    from.post(
        () -> {
          if (state == State.CLOSED) {
            return;
          }
          markClosed();
          if (handler != null) {
            if (from.transport.tracer != null) {
              from.transport.tracer.connectionEnded(from, to, end);
            }
            handler.onClose(this, end);
          }
        });
  }

  private void stopDialTimeout() {
    if (dialTimeout != null) {
      dialTimeout.silence();
      dialTimeout = null;
    }
  }

  private void pairWith(Socket end) {
    other = end;
    end.other = this;
  }

  private void signal(Kind kind) {
    transmit(packet(kind));
  }

  private Packet packet(Kind kind) {
    Packet packet = from.transport.pool.take(kind, from, to);
    packet.socket = this;
    return packet;
  }
}
