package electsim.algorithms.elastic;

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
import org.jspecify.annotations.Nullable;

/**
 * Calls between nodes. A node sends requests only on connections that it dialled itself, and their
 * replies come back the same way. Nothing is dialled unless a caller asks for it.
 */
public final class Transport {
  public static final long NO_TIMEOUT = -1;
  private static final int PORT = 0;

  /**
   * How a connection is opened.
   *
   * @param handshakes the round trips after TCP's own. With any, the dial fails unless the very
   *     process that was meant answers
   */
  public record Dialling(long connectTimeoutNanos, int handshakes, long handshakeTimeoutNanos) {}

  record Handshake(long call) implements Message {}

  record HandshakeReply(long call, Peer node) implements Reply {}

  /** Stands in for a reply that did not come. */
  private record NoReply(long call, Status status) implements Reply {}

  private record Call(Consumer<Reply> onReply, Timer timeout) {}

  private final Context context;
  private final Peer self;
  private final Dialling dialling;
  private final BiConsumer<Channel, Message> onRequest;
  private final Consumer<Peer> onDisconnect;
  private final Connection.Handler inbound = new Inbound();
  private final Map<Peer, Link> links = new HashMap<>();
  private long lastCall;

  public Transport(
      Context context,
      Peer self,
      Dialling dialling,
      BiConsumer<Channel, Message> onRequest,
      Consumer<Peer> onDisconnect) {
    this.context = context;
    this.self = self;
    this.dialling = dialling;
    this.onRequest = onRequest;
    this.onDisconnect = onDisconnect;
    context.listen(PORT, inbound);
  }

  /** Takes up both connections with each other member. Two ports tell them apart. */
  public void establish(StableStart start, Members members) {
    for (Peer peer : members.without(List.of(self))) {
      int outPort = self.address() < peer.address() ? PORT : PORT + 1;
      Link link = new Link(peer, dialling, out -> start.established(peer.address(), outPort, out));
      link.endDial(peer);
      links.put(peer, link);
      start.established(peer.address(), outPort ^ 1, inbound);
    }
  }

  public boolean isConnected(Peer peer) {
    return peer.equals(self) || openLink(peer) != null;
  }

  private @Nullable Link openLink(Peer peer) {
    Link link = links.get(peer);
    return link != null && link.ready ? link : null;
  }

  /** Runs the action once the peer is connected, perhaps at once, or the dial has failed. */
  public void connect(Peer peer, Runnable then) {
    // Another peer at this node's own address is an earlier run of it, and cannot be reached.
    if (peer.address() == self.address() || isConnected(peer)) {
      then.run();
    } else {
      links
          .computeIfAbsent(peer, key -> dial(peer, dialling))
          .awaitingDial
          .add(found -> then.run());
    }
  }

  /** As {@link #connect}, for several peers at the same time. */
  public void connectAll(Collection<Peer> peers, Runnable then) {
    Countdown dials = new Countdown(peers.size(), then);
    peers.forEach(peer -> connect(peer, dials::countDown));
  }

  /** Finds out who is at an address, if anyone, on a connection that serves nothing else. */
  public void probe(int address, Dialling how, Consumer<@Nullable Peer> then) {
    dial(Peer.at(address), how).awaitingDial.add(then);
  }

  private Link dial(Peer peer, Dialling how) {
    return new Link(
        peer, how, link -> context.connect(peer.address(), PORT, how.connectTimeoutNanos(), link));
  }

  /** Hangs up. Calls and dials that are under way fail. */
  public void disconnect(Peer peer) {
    Link link = links.remove(peer);
    if (link != null) {
      link.connection.close();
      if (!link.calls.isEmpty() || !link.awaitingDial.isEmpty()) {
        context.after(0, "calls fail", link::failAll);
      }
    }
  }

  /** Sends another node a message that has no reply, if it is connected. */
  public void send(Peer peer, Message message) {
    Link link = openLink(peer);
    if (link != null) {
      link.connection.send(message);
    }
  }

  /**
   * Sends a request made from a new call number. The reply or failure always comes later. A node's
   * request to itself waits its turn like any other, but is no message and cannot time out.
   */
  public void call(
      Peer peer, LongFunction<Message> request, long timeoutNanos, Consumer<Reply> onReply) {
    Link link = openLink(peer);
    if (link != null) {
      link.call(request, timeoutNanos, onReply);
    } else if (peer.equals(self)) {
      Message message = request.apply(++lastCall);
      Channel back = reply -> context.after(0, "own reply", () -> onReply.accept(reply));
      context.after(0, "own request", () -> onRequest.accept(back, message));
    } else {
      Reply failure = new NoReply(++lastCall, Status.DISCONNECTED);
      context.after(0, "call fails", () -> onReply.accept(failure));
    }
  }

  /** The connections that others dialled. */
  private final class Inbound implements Connection.Handler {
    @Override
    public void onMessage(Connection connection, Message message) {
      if (message instanceof Handshake handshake) {
        connection.send(new HandshakeReply(handshake.call(), self));
      } else {
        onRequest.accept(connection::send, message);
      }
    }

    @Override
    public void onClose(Connection connection, Connection.End end) {
      // Only the dialler takes a closed connection as news of its peer.
    }
  }

  /** A connection that this node dialled, and what waits on it. */
  private final class Link implements Connection.Handler {
    private final Peer peer;
    private final Dialling how;
    private final Connection connection;
    private final List<Consumer<@Nullable Peer>> awaitingDial = new ArrayList<>();
    private final Map<Long, Call> calls = new LinkedHashMap<>();
    private boolean ready;

    Link(Peer peer, Dialling how, Function<Link, Connection> opener) {
      this.peer = peer;
      this.how = how;
      this.connection = opener.apply(this);
    }

    @Override
    public void onOpen(Connection opened) {
      shakeHands(how.handshakes(), peer);
    }

    private void shakeHands(int left, @Nullable Peer found) {
      if (left == 0 || found == null) {
        endDial(found);
      } else {
        call(
            Handshake::new,
            how.handshakeTimeoutNanos(),
            reply -> shakeHands(left - 1, reply instanceof HandshakeReply by ? by.node() : null));
      }
    }

    private void endDial(@Nullable Peer found) {
      ready = peer.equals(found);
      if (!ready) {
        links.remove(peer, this);
        connection.close();
      }
      List<Consumer<@Nullable Peer>> actions = List.copyOf(awaitingDial);
      awaitingDial.clear();
      actions.forEach(action -> action.accept(found));
    }

    void call(LongFunction<Message> request, long timeoutNanos, Consumer<Reply> onReply) {
      long number = ++lastCall;
      Timer timeout =
          context.timer("call timeout", () -> end(new NoReply(number, Status.TIMED_OUT)));
      if (timeoutNanos != NO_TIMEOUT) {
        timeout.start(timeoutNanos);
      }
      calls.put(number, new Call(onReply, timeout));
      connection.send(request.apply(number));
    }

    @Override
    public void onMessage(Connection from, Message message) {
      end((Reply) message);
    }

    @Override
    public void onClose(Connection closed, Connection.End end) {
      links.remove(peer, this);
      if (ready) {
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

    private void failAll() {
      endDial(null);
      List.copyOf(calls.keySet()).forEach(call -> end(new NoReply(call, Status.DISCONNECTED)));
    }
  }
}
