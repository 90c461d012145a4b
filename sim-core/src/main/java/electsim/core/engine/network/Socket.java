package electsim.core.engine.network;

import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.engine.network.Packet.Kind;
import electsim.core.model.Time;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection that a protocol manages itself. The host shakes hands and hangs up even
 * for a paused process, which hears of it through its inbox.
 */
public final class Socket extends ByteStream implements Connection {
  /** Linux stops retransmitting much sooner once the socket is closed (8 retries for an orphan). */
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
  private @Nullable Dial dial;

  /** Whether it has sent its FIN, after which it answers data with a reset. */
  private boolean hungUp;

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
    socket.dial = socket.new Dialling();
    socket.dial.start(timeoutNanos);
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
      Packet packet = from.packet(Kind.DATA, to, message);
      packet.socket = this;
      from.sendWhenSynced(packet);
    } else if (transport.tracer != null) {
      transport.tracer.note(from, "cannot send " + message + ": no connection to " + to.id);
    }
  }

  @Override
  public void close() {
    if (state == State.CLOSED) {
      return;
    }
    markClosed();
    if (other != null) {
      from.sendWhenSynced(packet(Kind.FIN));
    }
  }

  @Override
  public void sharePackets() {
    sharesPackets = true;
  }

  @Override
  public void handOver(Handler handler) {
    this.handler = handler;
  }

  /** Closes this end without a word to the other. */
  void markClosed() {
    state = State.CLOSED;
    from.sockets.remove(this);
    if (dial != null) {
      dial.abandon();
      dial = null;
    }
  }

  /** Sends a packet that its process has let go. */
  void release(Packet packet) {
    hungUp |= packet.kind == Kind.FIN;
    transmit(packet);
  }

  /** A packet that this end sent has reached the other host. */
  void arrive(Packet packet) {
    if (!to.answers()) {
      hold(packet);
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
    return state == State.CLOSED ? CLOSED_PATIENCE_NANOS : super.patienceNanos();
  }

  @Override
  void onGivenUp() {
    stackLife = FORGOTTEN;
    tell(End.TIMED_OUT);
  }

  @Override
  boolean isOrphaned() {
    return stackLife != from.stackLife();
  }

  @Override
  boolean bounces() {
    Socket end = Objects.requireNonNull(other);
    if (end.hungUp || end.isOrphaned()) {
      end.reset();
      return true;
    }
    return false;
  }

  /** Its messages come whole and in order or not at all, so one that is dropped must go again. */
  @Override
  boolean isFiltered() {
    return true;
  }

  private void receive(Packet packet) {
    Kind kind = packet.kind;
    if (isOrphaned()) {
      transport.drop(packet, "the host no longer knows the connection");
      if (kind != Kind.FIN) {
        reset();
      }
    } else if (state == State.CLOSED) {
      transport.drop(packet, "the connection is closed");
    } else if (kind == Kind.DATA) {
      from.receive(packet);
    } else if (kind == Kind.ACK) {
      transport.pool.release(packet);
      from.post(this::open);
    } else {
      transport.pool.release(packet);
      onHangUp();
    }
  }

  /** Tells the other end, behind what is already on its way there, that this one is gone. */
  private void reset() {
    Socket end = Objects.requireNonNull(other);
    long delayNanos = transport.delayNanos(from, to, false);
    if (delayNanos != Wire.LOST) {
      transport.at(Math.max(lastArrivalNanos, transport.nowNanos() + delayNanos), end::onHangUp);
    }
  }

  private void onHangUp() {
    dropBacklog("the connection is closed");
    if (!isOrphaned()) {
      tell(End.CLOSED);
    }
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
            if (transport.tracer != null) {
              transport.tracer.connectionEnded(from, to, end);
            }
            handler.onClose(this, end);
          }
        });
  }

  private void pairWith(Socket end) {
    other = end;
    end.other = this;
  }

  private Packet packet(Kind kind) {
    Packet packet = transport.pool.take(kind, from, to, Packet.BARE);
    packet.socket = this;
    return packet;
  }

  private final class Dialling extends Dial {
    Dialling() {
      super(from, to);
    }

    @Override
    boolean isListening() {
      return to.sockets.listener(port) != null;
    }

    @Override
    void onAnswer(boolean accepts) {
      dial = null;
      if (!accepts) {
        tell(End.REFUSED);
        return;
      }
      Socket end = new Socket(to, from, port, State.ACCEPTING);
      end.pairWith(Socket.this);
      if (isListening()) {
        to.sockets.add(end);
      } else {
        end.stackLife = FORGOTTEN;
      }
      transmit(packet(Kind.ACK));
      from.post(Socket.this::open);
    }

    @Override
    void onTimeout() {
      abandon();
      onGivenUp();
    }
  }
}
