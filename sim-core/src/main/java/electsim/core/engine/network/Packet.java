package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.engine.clock.Delivery;
import org.jspecify.annotations.Nullable;

/**
 * Something on its way to a process: over the network, behind a sync or in its inbox. Packets are
 * reused, so only the fields that a packet's kind uses mean anything.
 */
@SuppressWarnings("NullAway.Init")
public final class Packet extends Delivery {
  /** The bytes of a message's header that are those of its packet, and so are sent only once. */
  static final int OWN_BYTES = Message.HEADER_BYTES / 2;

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
    REQUEST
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

  /** Whether it is a datagram for which there is nothing to check on arrival. */
  boolean plain;

  /** The sending end. */
  public Socket socket;

  public Runnable task;

  /** The process that a peer link was connected to. */
  int incarnation;

  /** When its last byte leaves, if it has to queue for bandwidth. */
  long departureNanos;

  /** The queue that it joined. */
  SendQueue sendQueue;

  /** Names it in a trace. */
  long number;

  @Nullable Packet next;

  Packet(int slot) {
    super(slot);
  }

  @Override
  protected void arrive() {
    arrivesAlone = true;
    if (plain) {
      to.receive(this);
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
    return Math.max(0, (carriesMessage() ? message.sizeBytes() : Message.HEADER_BYTES) - OWN_BYTES);
  }

  public boolean carriesMessage() {
    return kind == Kind.MESSAGE || kind == Kind.DATA;
  }
}
