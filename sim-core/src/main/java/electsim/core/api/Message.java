package electsim.core.api;

/**
 * An immutable message, usually a record. Results count messages by their class's simple name, and
 * traces show their {@code toString}.
 */
public interface Message {
  /** The size of a message that carries no data, with its packet's headers. */
  int HEADER_BYTES = 100;

  /** The part of that which is the packet's, and is sent once for all the messages in it. */
  int PACKET_BYTES = 50;

  /** Its size on the wire, which matters only where bandwidth is limited. */
  default long sizeBytes() {
    return HEADER_BYTES;
  }

  /** Whether it is routine upkeep, such as a heartbeat or its reply. Traces fold these. */
  default boolean isHeartbeat() {
    return false;
  }

  /** Marks the messages that count in {@code electionMessages}. */
  interface Election extends Message {}
}
