package electsim.core.api;

/** What one node needs to know to construct its part of a settled cluster. */
public interface StableStart {
  /** The id of the node that is to lead. */
  int leader();

  /** A random number that all nodes of this trial share, for state that they must agree on. */
  long sharedSeed();

  /**
   * This node's end of a connection that is already open. Both nodes must ask for it, once, with
   * the same port. Neither handler is told that it opened.
   */
  Connection established(int peer, int port, Connection.Handler handler);
}
