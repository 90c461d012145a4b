package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.trace.TraceEvent;

/**
 * What the observer can see of the world. Nodes are given by their place in the setup. It is a
 * class because a call through an interface costs a check of its type.
 */
public abstract class WorldView {
  public abstract long nowNanos();

  /** Whether there is no total cut, either way, between two nodes. */
  public abstract boolean connected(int a, int b);

  /** Whether all nodes are sure to be {@link #connected}. */
  public abstract boolean isWhole();

  /** How many election messages have been sent. */
  public abstract long electionMessages();

  /** The log of a living node. */
  public abstract Log log(int node);

  /** Asks for an {@link Observer#update} as soon as the running event is over. */
  public abstract void onNews();

  public abstract boolean isTraced();

  public abstract void trace(TraceEvent event);
}
