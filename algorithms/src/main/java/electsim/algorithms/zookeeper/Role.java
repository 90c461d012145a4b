package electsim.algorithms.zookeeper;

import electsim.core.api.Request;

/** What a server does between two elections. It ends through {@link Server#leaveRole}. */
interface Role {
  int leader();

  /** Whether it takes clients. */
  boolean isServing();

  /** Sends a write on its way to a commit. Only for a role that is serving. */
  void submit(Request write);

  /** Closes its sockets and stops its timers. */
  void close();

  String describe();
}
