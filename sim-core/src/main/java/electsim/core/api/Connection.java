package electsim.core.api;

/**
 * One end of a reliable, ordered connection, made by {@link Context#connect} or accepted through
 * {@link Context#listen}. It has no read timeout or keep-alive of its own, so a connection to a
 * silent peer looks healthy until the protocol's own timer says otherwise.
 */
public interface Connection {
  /** The id of the node at the other end, or the number of the client there. */
  int peer();

  /** Whether it has opened and not yet ended, as far as this end has heard. */
  boolean isOpen();

  /** Sends a message. It is dropped if the connection is not open. */
  void send(Message message);

  /** Hangs up, or abandons a dial. What was sent still arrives. The handler hears nothing more. */
  void close();

  /**
   * From now on, messages that are sent together leave in one packet, as they do from a writer that
   * flushes only when its queue is empty. A client's connection takes no notice.
   */
  default void sharePackets() {}

  /** Passes all later events to another handler. */
  void handOver(Handler handler);

  /** Why a connection ended. */
  enum End {
    /** Nothing listens on the port. */
    REFUSED,
    /** The dial ran out of time, or the host gave up retransmitting. */
    TIMED_OUT,
    /** The peer hung up, died or no longer knows the connection. */
    CLOSED
  }

  /** Hears a connection's events. */
  interface Handler {
    /** The dial succeeded or, for a listener, a connection was accepted. */
    default void onOpen(Connection connection) {}

    /** A message has arrived. Messages come in the order in which they were sent. */
    void onMessage(Connection connection, Message message);

    /** The connection ended, or never opened, other than by this end's own {@code close}. */
    void onClose(Connection connection, End end);
  }
}
