package electsim.core.api;

/**
 * How a node answers the requests that reach its {@link Node#onRequest}. A leader appends a write
 * to its {@link Log}. Another node forwards, redirects or refuses it, as its real system does.
 */
public interface Clients {
  /**
   * Says that this node has applied the whole of this log. Every node calls this whenever more of
   * its log is committed, with or without a workload, and never with an uncommitted entry. It
   * acknowledges those writes in the log that clients gave to this node, even if the node forwarded
   * them. It also tells the observer what is committed, and whether this node has caught up.
   */
  void applied(Log committed);

  /** As {@link #applied}, but for a system that answers later, with {@link #acknowledge}. */
  void committed(Log committed);

  /** Acknowledges the write that ends this log, if a client gave it to this node. */
  void acknowledge(Log entry);

  /** Answers a read that a client gave to this node, from what it has applied. */
  void answer(Request read);

  /** Sends the client to the leader. */
  void redirect(Request request, int leader);

  /** Tells the client that this node cannot serve now. */
  void refuse(Request request);

  /** Closes every client's connection. The requests that wait on them fail, to be tried again. */
  void hangUp();

  /**
   * Accepts the connections of {@link SessionClients}. The handler first hears of one with its
   * first message. Its peer is the client's number.
   */
  void listen(Connection.Handler handler);
}
