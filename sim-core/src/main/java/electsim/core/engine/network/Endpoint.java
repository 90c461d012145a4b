package electsim.core.engine.network;

import electsim.core.api.Connection;
import electsim.core.api.Message;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.tcp.KernelClock;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/** A host as the network knows it: its ports and sockets, and a way to its process. */
public abstract class Endpoint {
  private static final long LONG_AGO = -Time.LIMIT;
  private static final long SHORT_NANOS = 10 * Time.MILLISECOND;

  /** Its place among the hosts. */
  public final int index;

  public final int id;
  final Transport transport;
  final Sockets sockets = new Sockets();
  private MessageCounter.Type lastType;
  private int stackLife;

  /** Its standing links by receiver and lane, once it has any. {@link Links} keeps them. */
  @Nullable PeerLink @Nullable [] links;

  private @Nullable KernelClock kernel;

  /** When its process started. That of a constructed stable start did so long ago. */
  long startedNanos;

  protected Endpoint(Transport transport, int index, int id) {
    this.transport = transport;
    this.index = index;
    this.id = id;
    this.lastType = transport.counter.batches;
    transport.add(this);
  }

  /** Whether it answers a connection's packets. */
  public abstract boolean answers();

  /** Whether it has a process, even a paused one. */
  protected abstract boolean hasProcess();

  /** Whether it has a process that is not paused. */
  protected abstract boolean isAwake();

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
    sendWhenSynced(packet(Packet.Kind.MESSAGE, to, message));
  }

  /** Sets an alarm, by the true clock, for the end of some work that is seldom cut short. */
  public final void awaitWork(Alarm done, long nanos) {
    if (nanos > SHORT_NANOS) {
      transport.queue.setAfter(done, nanos);
    } else {
      transport.queue.setAfter(done, nanos, transport.pool.carrier(this, done));
    }
  }

  /** Accepts connections on a port or, given null, refuses them. */
  public final void listen(int port, Connection.@Nullable Handler handler) {
    sockets.listen(port, handler);
  }

  protected final void resetConnections() {
    sockets.reset();
    stackLife = 0;
    kernel = null;
    startedNanos = LONG_AGO;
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

  /** A process has started, and dials its peers. */
  protected final void connect() {
    startedNanos = transport.nowNanos();
    transport.onStart(this);
  }

  /** Its peers may hear nothing from it from now on, and be told nothing of why. */
  protected final void watchLinks() {
    transport.onTrouble(this);
  }

  /** The host has died, and with it what it still had to send. */
  protected final void stopSending() {
    transport.wire.onCrash(index);
  }

  final Packet packet(Packet.Kind kind, Endpoint to, Message message) {
    // A node tends to send the same type again and again.
    if (lastType.messageClass != message.getClass()) {
      lastType = transport.counter.typeOf(message);
    }
    Packet packet = transport.pool.take(kind, this, to, message);
    packet.type = lastType;
    return packet;
  }

  /** Its phase is drawn on first use, which a trial that loses no packet never comes to. */
  final KernelClock kernel() {
    if (kernel == null) {
      kernel = transport.newKernel();
    }
    return kernel;
  }

  /** When its process's periodic timers began. Those that started long ago did so together. */
  final long beatNanos() {
    return startedNanos == LONG_AGO ? transport.anyHost().kernel().phaseNanos() : startedNanos;
  }

  /** Whether no total cut keeps its messages from a peer. */
  final boolean reaches(Endpoint peer) {
    return !transport.wire.isCut(index, peer.index);
  }

  /** Changes whenever it forgets all of its connections. */
  final int stackLife() {
    return stackLife;
  }
}
