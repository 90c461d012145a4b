package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.trace.TraceEvent;

/** What the observer can see of the world. Nodes are given by their place in the setup. */
public interface WorldView {
  long nowNanos();

  /** Whether there is no total cut, either way, between two nodes. */
  boolean connected(int a, int b);

  /** How many election messages have been sent. */
  long electionMessages();

  /** The log of a living node. */
  Log log(int node);

  boolean isTraced();

  void trace(TraceEvent event);
}
