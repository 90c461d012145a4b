package electsim.core.workload;

import electsim.core.api.Log;
import electsim.core.api.Node;
import electsim.core.api.Timer;
import electsim.core.model.Rng;

/** All that a workload needs of the simulation. */
public interface Engine {
  long nowNanos();

  Rng random();

  /** Makes a timer that no fault touches. */
  Timer timer(Runnable onExpiry);

  /** Draws the time that a packet takes from a client to a server, or from its host back. */
  long travelNanos(int server);

  /** As {@link #travelNanos}, for data that must first queue for the server's bandwidth. */
  long replyNanos(int server, long bytes);

  /** Whether the server has a process, even a paused one. */
  boolean isAlive(int server);

  /** Whether the host of a server without a process says so, rather than staying silent. */
  boolean refuses(int server);

  /** Has a living server run a task in its turn, at the cost of a message, unless it dies first. */
  void deliver(int server, Runnable task);

  Node node(int server);

  /** The place of the node with this id. */
  int placeOf(int id);

  /** Whom a server would name as its leader: an id, or {@code NOBODY}. */
  int leaderOf(int server);

  /** A client has been told that the last write of this log succeeded. */
  void acknowledged(Log write);

  /** Has the engine ask again whether the trial is over. */
  void reconsider();
}
