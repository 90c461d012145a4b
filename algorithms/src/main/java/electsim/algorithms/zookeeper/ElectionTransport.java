package electsim.algorithms.zookeeper;

import electsim.core.api.Cluster;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Carries notifications, like {@code QuorumCnxManager}: one connection for each pair, dialled by
 * the higher id, and one waiting message for each peer. Nothing here has a timer. A connection to a
 * silent peer looks healthy, and a lost one is dialled again only when there is something to send.
 *
 * <p>Older releases dial in the one thread that sends, so that all else waits behind a dial.
 */
final class ElectionTransport implements Connection.Handler {
  static final int PORT = 0;

  /** A caller's first words, which give its id. */
  record Greeting() implements Message {
    @Override
    public String toString() {
      return "Greeting";
    }
  }

  private static final class Peer {
    final int id;
    @Nullable Connection connection;
    @Nullable Connection dial;

    /** The newest notification for it, which has replaced any older one that was still waiting. */
    @Nullable Notification newest;

    boolean waiting;

    Peer(int id) {
      this.id = id;
    }
  }

  private final Context context;
  private final Cluster cluster;
  private final long dialLimitNanos;
  private final Elector receiver;
  private final Peer[] peers;
  private final Connection.Handler dialler = new Dialler();
  private final boolean dialsInTurn;
  private final Deque<Runnable> behindDial = new ArrayDeque<>(0);
  private boolean blocked;

  ElectionTransport(Server server, long dialLimitNanos, Elector receiver) {
    this.context = server.context();
    this.cluster = server.cluster();
    this.dialsInTurn = server.config().version().dialsPeersInTurn();
    this.dialLimitNanos = dialLimitNanos;
    this.receiver = receiver;
    this.peers = new Peer[cluster.size()];
    for (int index = 0; index < peers.length; index++) {
      peers[index] = new Peer(cluster.ids()[index]);
    }
  }

  void listen() {
    context.listen(PORT, this);
  }

  /** Takes over a connection that has long been open. */
  void resume(Connection connection, Notification lastSent) {
    Peer peer = peerOf(connection);
    peer.connection = connection;
    peer.newest = lastSent;
  }

  /** Closes every connection and forgets every notification, as a new manager would. */
  void restart() {
    blocked = false;
    behindDial.clear();
    for (int index = 0; index < peers.length; index++) {
      Peer peer = peers[index];
      hangUp(peer);
      if (peer.dial != null) {
        peer.dial.close();
      }
      peers[index] = new Peer(peer.id);
    }
  }

  void send(int to, Notification notification) {
    if (blocked) {
      behindDial.addLast(() -> send(to, notification));
      return;
    }
    if (to == context.id()) {
      context.send(to, notification);
      return;
    }
    Peer peer = peers[cluster.indexOf(to)];
    peer.newest = notification;
    if (peer.connection != null) {
      peer.connection.send(notification);
    } else {
      peer.waiting = true;
      dial(peer);
    }
  }

  /** Whether the last notification for at least one peer has left. */
  boolean hasDelivered() {
    for (Peer peer : peers) {
      if (peer.newest != null && !peer.waiting) {
        return true;
      }
    }
    return false;
  }

  void dialAll() {
    for (Peer peer : peers) {
      if (peer.waiting) {
        dial(peer);
      }
    }
  }

  private void dial(Peer peer) {
    if (blocked) {
      // Another thread wants this dial, and gets its turn before the sender's next message.
      behindDial.addFirst(() -> dial(peer));
    } else if (peer.dial == null && peer.connection == null) {
      blocked = dialsInTurn;
      peer.dial = context.connect(peer.id, PORT, dialLimitNanos, dialler);
    }
  }

  private void onDialEnded(Peer peer) {
    peer.dial = null;
    blocked = false;
    while (!blocked && !behindDial.isEmpty()) {
      behindDial.remove().run();
    }
  }

  @Override
  public void onMessage(Connection connection, Message message) {
    if (message instanceof Greeting) {
      onGreeting(connection);
    } else {
      receiver.onMessage(connection.peer(), message);
    }
  }

  /** A call from a lower id only asks to be called back. */
  private void onGreeting(Connection connection) {
    Peer peer = peerOf(connection);
    if (peer.id > context.id()) {
      adopt(peer, connection);
    } else {
      connection.close();
      hangUp(peer);
      dial(peer);
    }
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {
    Peer peer = peerOf(connection);
    if (connection.equals(peer.connection)) {
      peer.connection = null;
    }
  }

  /** If no notification waits, the last one goes again, however stale it is. */
  private void adopt(Peer peer, Connection connection) {
    hangUp(peer);
    peer.connection = connection;
    peer.waiting = false;
    if (peer.newest != null) {
      connection.send(peer.newest);
    }
  }

  private static void hangUp(Peer peer) {
    if (peer.connection != null) {
      peer.connection.close();
      peer.connection = null;
    }
  }

  private Peer peerOf(Connection connection) {
    return peers[cluster.indexOf(connection.peer())];
  }

  private final class Dialler implements Connection.Handler {
    @Override
    public void onOpen(Connection connection) {
      Peer peer = peerOf(connection);
      connection.send(new Greeting());
      if (peer.id > context.id()) {
        connection.close();
      } else {
        connection.handOver(ElectionTransport.this);
        adopt(peer, connection);
      }
      onDialEnded(peer);
    }

    @Override
    public void onMessage(Connection connection, Message message) {
      throw new IllegalStateException("a message came before its connection opened");
    }

    @Override
    public void onClose(Connection connection, Connection.End end) {
      onDialEnded(peerOf(connection));
    }
  }
}
