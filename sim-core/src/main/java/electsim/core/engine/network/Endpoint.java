package electsim.core.engine.network;

import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.engine.clock.Alarm;
import org.jspecify.annotations.Nullable;

/** A host as the network knows it: its ports and sockets, and a way to its process. */
public abstract class Endpoint {
  /** Its place among the hosts. */
  public final int index;

  public final int id;
  final Transport transport;
  final Sockets sockets = new Sockets();
  private MessageCounter.Type lastType;
  private int stackLife;

  protected Endpoint(Transport transport, int index, int id) {
    this.transport = transport;
    this.index = index;
    this.id = id;
    this.lastType = transport.counter.batches;
  }

  /** Whether it answers a connection's packets. */
  public abstract boolean answers();

  /** Whether it has a process, even a paused one. */
  protected abstract boolean hasProcess();

  /** Changes when its process dies, and when another starts. */
  protected abstract int incarnation();

  /** Hands its process a message. */
  protected abstract void receive(Packet packet);

  /** Has its process run a task in its turn. */
  protected abstract void post(Runnable task);

  /** Transmits a packet, once the syncs that it must wait for are done. */
  protected abstract void sendWhenSynced(Packet packet);

  /** Sets an alarm by its own clock. */
  protected abstract void setAfter(Alarm alarm, long delayNanos);

  /** Sends a message over the standing link to a peer, or as a datagram. */
  public final void send(Endpoint to, Message message) {
    send(transport.pool.take(Packet.Kind.MESSAGE, this, to), message);
  }

  /** Accepts connections on a port or, given null, refuses them. */
  public final void listen(int port, Connection.@Nullable Handler handler) {
    sockets.listen(port, handler);
  }

  protected final void resetConnections() {
    sockets.reset();
    stackLife = 0;
  }

  /** Hangs up on every peer, as a host does for a process that has died. */
  protected final void closeConnections() {
    sockets.closeAll(Socket::close);
  }

  /** Loses every connection without a word. */
  protected final void forgetConnections() {
    stackLife++;
    sockets.closeAll(Socket::markClosed);
  }

  /** A process has started again, and dials its peers. */
  protected final void reconnect() {
    closeConnections();
    transport.reconnect(this);
  }

  /** The host has died, and with it what it still had to send. */
  protected final void stopSending() {
    transport.wire.onCrash(index);
  }

  final void send(Packet packet, Message message) {
    // A node tends to send the same type again and again.
    if (lastType.messageClass != message.getClass()) {
      lastType = transport.counter.typeOf(message);
    }
    packet.message = message;
    packet.type = lastType;
    sendWhenSynced(packet);
  }

  /** Changes whenever it forgets all of its connections. */
  final int stackLife() {
    return stackLife;
  }
}
