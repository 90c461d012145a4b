package electsim.core.engine;

import electsim.core.api.Message;
import org.jspecify.annotations.Nullable;

/**
 * Something on its way to a process: over the network, behind a sync or in its inbox. Packets are
 * reused, so only the fields that a packet's kind uses mean anything.
 */
@SuppressWarnings("NullAway.Init")
final class Packet {
  enum Kind {
    /** A message over a peer link, or as a datagram. */
    MESSAGE,
    /** A message over a socket. */
    DATA,
    SYN,
    SYN_ACK,
    ACK,
    REFUSAL,
    FIN,
    /** Work that never touches the network. */
    TASK,
    /** A task that, like a message, costs processing time. */
    REQUEST
  }

  final int slot;
  Kind kind;
  Machine from;
  Machine to;
  Message message;

  MessageCounter.Type type;

  /** When it arrives. In a stalled stream: when it overtook the lost one, or {@link Wire#LOST}. */
  long dueNanos;

  /** Breaks ties in time. While it waits on a disk: the sync that releases it. */
  long order;

  /** Whether it is a datagram for which there is nothing to check on arrival. */
  boolean plain;

  /** The sending end. */
  Socket socket;

  Runnable task;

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
    this.slot = slot;
  }

  /** Reads the memory that its arrival will need. The number means nothing. */
  int prefetch() {
    return incarnation + (kind == Kind.DATA ? socket.prefetch() : 0) + (next == null ? 0 : 1);
  }

  boolean carriesMessage() {
    return kind == Kind.MESSAGE || kind == Kind.DATA;
  }
}
