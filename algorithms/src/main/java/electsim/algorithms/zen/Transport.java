package electsim.algorithms.zen;

import electsim.algorithms.zen.Messages.NoReply;
import electsim.algorithms.zen.Messages.Reply;
import electsim.algorithms.zen.Messages.Status;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.StableStart;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;

/**
 * Calls between nodes. A node sends requests only on connections that it dialled itself, and their
 * replies come back the same way. Nothing is dialled unless a caller asks for it.
 */
final class Transport {
  static final long NO_TIMEOUT = -1;
  private static final int PORT = 0;

  private record Call(Consumer<Reply> onReply, Timer timeout) {}

  private final Context context;
  private final long connectTimeoutNanos;
  private final Consumer<Peer> onDisconnect;
  private final Connection.Handler inbound;
  private final Map<Peer, Link> links = new HashMap<>();
  private long lastCall;

  Transport(
      Context context,
      long connectTimeoutNanos,
      BiConsumer<Connection, Message> onRequest,
      Consumer<Peer> onDisconnect) {
    this.context = context;
    this.connectTimeoutNanos = connectTimeoutNanos;
    this.onDisconnect = onDisconnect;
    this.inbound =
        new Connection.Handler() {
          @Override
          public void onMessage(Connection connection, Message message) {
            onRequest.accept(connection, message);
          }

          @Override
          public void onClose(Connection connection, Connection.End end) {
            // Only the dialler takes a closed connection as news of its peer.
          }
        };
    context.listen(PORT, inbound);
  }

  /** Takes up both connections with a peer of a settled cluster. Two ports tell them apart. */
  void establish(StableStart start, Peer peer) {
    int outPort = context.id() < peer.address() ? PORT : PORT + 1;
    links.put(peer, new Link(peer, link -> start.established(peer.address(), outPort, link)));
    start.established(peer.address(), outPort ^ 1, inbound);
  }

  boolean isConnected(Peer peer) {
    Link link = links.get(peer);
    return link != null && link.connection.isOpen();
  }

  /** Runs the action once the peer is connected, perhaps at once, or the dial has failed. */
  void connect(Peer peer, Runnable then) {
    // A peer at this node's own address is an earlier run of its process, and cannot be reached.
    if (isConnected(peer) || peer.address() == context.id()) {
      then.run();
    } else {
      links.computeIfAbsent(peer, this::dial).awaitingDial.add(then);
    }
  }

  private Link dial(Peer peer) {
    return new Link(peer, link -> context.connect(peer.address(), PORT, connectTimeoutNanos, link));
  }

  /** As {@link #connect}, for several peers at the same time. */
  void connectAll(Collection<Peer> peers, Runnable then) {
    Countdown dials = new Countdown(peers.size(), then);
    peers.forEach(peer -> connect(peer, dials::countDown));
  }

  /** Hangs up. Calls and dials that are under way fail. */
  void disconnect(Peer peer) {
    Link link = links.remove(peer);
    if (link != null) {
      link.connection.close();
      if (!link.calls.isEmpty() || !link.awaitingDial.isEmpty()) {
        context.after(0, "calls fail", link::failAll);
      }
    }
  }

  /** Sends a message that has no reply, if the peer is connected. */
  void send(Peer peer, Message message) {
    Link link = links.get(peer);
    if (link != null) {
      link.connection.send(message);
    }
  }

  /** Sends a request made from a new call number. The reply or failure always comes later. */
  void call(Peer peer, LongFunction<Message> request, long timeoutNanos, Consumer<Reply> onReply) {
    long number = ++lastCall;
    Link link = links.get(peer);
    if (link == null || !link.connection.isOpen()) {
      context.after(
          0, "call fails", () -> onReply.accept(new NoReply(number, Status.DISCONNECTED)));
      return;
    }
    Timer timeout =
        context.timer("call timeout", () -> link.end(new NoReply(number, Status.TIMED_OUT)));
    if (timeoutNanos != NO_TIMEOUT) {
      timeout.start(timeoutNanos);
    }
    link.calls.put(number, new Call(onReply, timeout));
    link.connection.send(request.apply(number));
  }

  /** A connection that this node dialled, and what waits on it. */
  private final class Link implements Connection.Handler {
    private final Peer peer;
    private final Connection connection;
    private final List<Runnable> awaitingDial = new ArrayList<>();
    private final Map<Long, Call> calls = new LinkedHashMap<>();

    Link(Peer peer, Function<Link, Connection> opener) {
      this.peer = peer;
      this.connection = opener.apply(this);
    }

    @Override
    public void onOpen(Connection opened) {
      endDial();
    }

    @Override
    public void onMessage(Connection from, Message message) {
      end((Reply) message);
    }

    @Override
    public void onClose(Connection closed, Connection.End end) {
      links.remove(peer);
      if (awaitingDial.isEmpty()) {
        onDisconnect.accept(peer);
      }
      failAll();
    }

    /** Ends a call, unless it has timed out already. */
    private void end(Reply reply) {
      Call call = calls.remove(reply.call());
      if (call != null) {
        call.timeout().cancel();
        call.onReply().accept(reply);
      }
    }

    private void endDial() {
      List<Runnable> actions = List.copyOf(awaitingDial);
      awaitingDial.clear();
      actions.forEach(Runnable::run);
    }

    private void failAll() {
      endDial();
      List.copyOf(calls.keySet()).forEach(call -> end(new NoReply(call, Status.DISCONNECTED)));
    }
  }
}
