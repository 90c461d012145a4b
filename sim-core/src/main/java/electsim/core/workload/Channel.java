package electsim.core.workload;

import electsim.core.api.Connection;
import electsim.core.api.Message;
import org.jspecify.annotations.Nullable;

/** An ordered connection between the client of a session and a server. */
final class Channel {
  private final Engine engine;
  private final ClientPort port;
  private final ClientEnd client;

  private Channel(Engine engine, ClientPort port, int serverId, Connection.Handler handler) {
    this.engine = engine;
    this.port = port;
    this.client = new ClientEnd(serverId, handler);
  }

  static Connection dial(
      Engine engine, ClientPort port, int serverId, int clientNumber, Connection.Handler handler) {
    Channel channel = new Channel(engine, port, serverId, handler);
    channel.client.transmit(engine.travelNanos(port.server), () -> channel.accept(clientNumber));
    return channel.client;
  }

  /** The host shakes hands even for a paused process. */
  private void accept(int clientNumber) {
    Connection.Handler listener = port.listener();
    if (listener != null) {
      ServerEnd server = new ServerEnd(clientNumber, listener);
      port.add(server);
      server.transmit(engine.travelNanos(port.server), () -> client.open(server));
    } else if (hostAnswers()) {
      engine.timer(() -> client.end(Connection.End.REFUSED)).start(engine.travelNanos(port.server));
    }
  }

  private boolean hostAnswers() {
    return engine.isAlive(port.server) || engine.refuses(port.server);
  }

  private abstract class Side implements Connection {
    private final int peer;
    private long lastArrivalNanos = Long.MIN_VALUE;
    Handler handler;
    boolean closed;

    Side(int peer, Handler handler) {
      this.peer = peer;
      this.handler = handler;
    }

    /** Nothing overtakes what this side sent earlier. */
    void transmit(long delayNanos, Runnable onArrival) {
      lastArrivalNanos = Math.max(lastArrivalNanos, engine.nowNanos() + delayNanos);
      engine.timer(onArrival).start(lastArrivalNanos - engine.nowNanos());
    }

    void hear(Message message) {
      if (!closed) {
        handler.onMessage(this, message);
      }
    }

    void end(End end) {
      if (!closed) {
        closed = true;
        handler.onClose(this, end);
      }
    }

    @Override
    public int peer() {
      return peer;
    }

    @Override
    public void handOver(Handler other) {
      handler = other;
    }
  }

  private final class ClientEnd extends Side {
    private @Nullable ServerEnd server;

    ClientEnd(int serverId, Handler handler) {
      super(serverId, handler);
    }

    void open(ServerEnd accepted) {
      server = accepted;
      if (closed) {
        transmit(engine.travelNanos(port.server), accepted::onHangUp);
      } else {
        handler.onOpen(this);
      }
    }

    @Override
    public boolean isOpen() {
      return server != null && !closed;
    }

    @Override
    public void send(Message message) {
      ServerEnd other = server;
      if (other != null && !closed) {
        transmit(engine.travelNanos(port.server), () -> other.receive(message));
      }
    }

    @Override
    public void close() {
      if (server != null && !closed) {
        transmit(engine.travelNanos(port.server), server::onHangUp);
      }
      closed = true;
    }
  }

  /** The end that a server holds. Its peer is the client's number. */
  final class ServerEnd extends Side {
    private boolean forgotten;

    private ServerEnd(int clientNumber, Handler listener) {
      super(clientNumber, listener);
    }

    private void receive(Message message) {
      if (!closed) {
        port.deliver(() -> hear(message));
      } else if (forgotten && hostAnswers()) {
        reset(0);
      }
    }

    private void onHangUp() {
      if (!closed) {
        port.deliver(
            () -> {
              port.remove(this);
              end(End.CLOSED);
            });
      }
    }

    void reset(long delayNanos) {
      closed = true;
      transmit(delayNanos + engine.travelNanos(port.server), () -> client.end(End.CLOSED));
    }

    /** The host lost it without a word. Once it is back, it resets a client that still talks. */
    void forget() {
      closed = true;
      forgotten = true;
    }

    @Override
    public boolean isOpen() {
      return !closed;
    }

    @Override
    public void send(Message message) {
      if (!closed) {
        transmit(engine.replyNanos(port.server, message.sizeBytes()), () -> client.hear(message));
      }
    }

    @Override
    public void close() {
      if (!closed) {
        port.remove(this);
        reset(0);
      }
    }
  }
}
