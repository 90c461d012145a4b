package electsim.core.api;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How the standing connections behind {@link Context#send} behave. Each carries messages one way.
 * One that is given up loses what waits in it, and what is sent until it has been dialled again.
 *
 * @param timeoutNanos how long the sender waits for an acknowledgement or, with keep-alives, how
 *     long the receiver waits for input, before it gives the connection up and dials another
 * @param dialTimeoutNanos how long a dial into silence hangs before the next begins
 * @param keepAliveNanos how often the sender shows that it is there; 0 for never
 * @param sharePackets whether messages that are sent together leave in one packet
 * @param apart the messages that have a second connection to themselves, if any do
 */
public record PeerLinks(
    long timeoutNanos,
    long dialTimeoutNanos,
    long keepAliveNanos,
    boolean sharePackets,
    @Nullable Predicate<Message> apart) {

  public PeerLinks {
    if (timeoutNanos <= 0 || dialTimeoutNanos <= 0) {
      throw new IllegalArgumentException("a connection's timeouts must be above zero");
    }
    if (keepAliveNanos < 0 || keepAliveNanos >= timeoutNanos) {
      throw new IllegalArgumentException("keep-alives must come more often than the timeout");
    }
  }

  /** One connection to each peer, which its sender watches, and a packet for each message. */
  public static PeerLinks of(long timeoutNanos, long dialTimeoutNanos) {
    return new PeerLinks(timeoutNanos, dialTimeoutNanos, 0, false, null);
  }

  /** The same, but the sender adds keep-alives, and it is the receiver that gives up and dials. */
  public PeerLinks withKeepAlive(long periodNanos) {
    return new PeerLinks(timeoutNanos, dialTimeoutNanos, periodNanos, sharePackets, apart);
  }

  /** The same, but messages that are sent to a peer in one instant leave in one packet. */
  public PeerLinks sharingPackets() {
    return new PeerLinks(timeoutNanos, dialTimeoutNanos, keepAliveNanos, true, apart);
  }

  /** The same, but these messages get a connection of their own, and so hold up no others. */
  public PeerLinks keepingApart(Predicate<Message> messages) {
    return new PeerLinks(timeoutNanos, dialTimeoutNanos, keepAliveNanos, sharePackets, messages);
  }
}
