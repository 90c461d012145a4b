package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.clock.Delivery;
import org.jspecify.annotations.Nullable;

/**
 * Something on its way to a process: over the network, behind a sync or in its inbox. Packets are
 * reused, so only the fields that a packet's kind uses mean anything.
 */
@SuppressWarnings("NullAway.Init")
public final class Packet extends Delivery {
  /** Stands for the contents of a packet that crosses the network without a message. */
  static final Message BARE = new Message() {};

  public enum Kind {
    /** A message over a peer link, or as a datagram. */
    MESSAGE,
    /** A message over a socket. */
    DATA,
    /** The last packet of a socket's handshake. */
    ACK,
    FIN,
    /** TCP's own traffic, which has the host run a task as it arrives. */
    CONTROL,
    /** Work that never touches the network. */
    TASK,
    /** A task that, like a message, costs processing time. */
    REQUEST,
    /** Carries an alarm through a short wait. */
    ALARM
  }

  public Kind kind;
  public Endpoint from;
  Endpoint to;
  public Message message;

  public MessageCounter.Type type;

  /** Whether it shares the packet of the message before it. */
  public boolean rides;

  /** While it waits on a disk: the sync that releases it. */
  public long sync;

  /** Whether its arrival is an event of its own, in which nothing else happens. */
  public boolean arrivesAlone;

  /** The sending end. */
  public Socket socket;

  public Runnable task;
  Alarm alarm;

  /** The process that a peer link was connected to. */
  int incarnation;

  /** When its last byte leaves, if it has to queue for bandwidth. */
  long departureNanos;

  /** The queue that it joined; null if bandwidth is unlimited. */
  @Nullable SendQueue sendQueue;

  /** Names it in a trace. */
  long number;

  @Nullable Packet next;

  Packet(int slot) {
    super(slot);
  }

  @Override
  protected void arrive() {
    arrivesAlone = true;
    if (kind == Kind.MESSAGE && sendQueue == null && incarnation == to.incarnation()) {
      to.receive(this);
    } else if (kind == Kind.ALARM) {
      to.transport.pool.release(this);
      ring(alarm);
    } else {
      to.transport.arrive(this);
    }
  }

  @Override
  protected int prefetch() {
    return incarnation + (kind == Kind.DATA ? socket.prefetch() : 0) + (next == null ? 0 : 1);
  }

  /** Its size without its packet's headers. */
  long dataBytes() {
    return dataBytes(message);
  }

  static long dataBytes(Message message) {
    return Math.max(0, message.sizeBytes() - Message.PACKET_BYTES);
  }

  public boolean carriesMessage() {
    return kind == Kind.MESSAGE || kind == Kind.DATA;
  }
}
