package electsim.core.api;

import electsim.core.model.Rng;
import org.jspecify.annotations.Nullable;

/**
 * A node's only way to the world: its clock, timers, disk, network and clients. Each life of a
 * process gets one in {@link Protocol#boot}.
 */
public interface Context {
  /** This node's id. */
  int id();

  /** This node's own clock, which may drift. It may be negative: only differences mean anything. */
  long nowNanos();

  /** The only random numbers that a node may use. They follow from the trial's seed. */
  Rng random();

  /** Makes a timer, not yet started. The name appears in traces. */
  Timer timer(String name, Runnable onExpiry);

  /** Runs the action once, after the delay, unless the returned timer is cancelled. */
  default Timer after(long delayNanos, String name, Runnable action) {
    Timer timer = timer(name, action);
    timer.start(delayNanos);
    return timer;
  }

  /**
   * This node's disk, which outlives the process.
   *
   * @param blank what it holds if nothing was ever written. Pass the same immutable type each time
   */
  <S> Disk<S> disk(S blank);

  /**
   * Sends a message to a node's {@link Node#onMessage}. Over TCP it uses a standing connection that
   * the engine dials and redials: messages arrive in order, but some are dropped if it breaks. A
   * message to oneself takes no time on the network and is never lost.
   */
  void send(int to, Message message);

  /** For how long the standing connection to a peer has been up; negative if it is down. */
  long connectedNanos(int peer);

  /** Whether the standing connection to a peer is up. A silent peer may still seem connected. */
  default boolean isConnected(int peer) {
    return connectedNanos(peer) >= 0;
  }

  /**
   * Dials a peer's port, for protocols whose behaviour turns on their connections. The handler
   * hears that the connection opened after a round trip, or that it was refused or timed out.
   */
  Connection connect(int peer, int port, long timeoutNanos, Connection.Handler handler);

  /** Accepts connections on a port from 0 to 7. The host accepts them even while paused. */
  void listen(int port, Connection.Handler handler);

  /** Refuses new connections on the port. Those already accepted stay open. */
  void stopListening(int port);

  /**
   * The cluster that this machine was told to join, when it was last started with an empty disk: as
   * a spare, or wiped. That is the leader's membership at that time, so it holds this node only if
   * it had been added. It outlasts restarts, as a configuration file does, unless the process
   * exited without having been added: the operator then writes it anew. It is null for a founding
   * member that still has its first disk.
   */
  @Nullable Membership joining();

  /**
   * Ends this process once the running handler returns, as a panic or a removed member does. It
   * stays down until an operator, or the end of a fault, starts it.
   */
  void exit(String reason);

  /** Where this node says what it believes about the leader. */
  Reporter report();

  /** Where this node answers requests, and says how much of its log is committed. */
  Clients clients();

  /** Whether this trial is traced. Ask before building a note's text; never act on the answer. */
  boolean isTraced();

  /** Adds a line to the trace, such as why a request was refused. */
  void note(String text);
}
