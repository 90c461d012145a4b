package electsim.algorithms.zookeeper;

import electsim.core.api.Message;
import electsim.core.api.Reporter;

/**
 * Finds a server its leader, and answers through {@link Server#lead} or {@link Server#follow}. A
 * wrong answer costs only time: it is Zab's agreement on an epoch that keeps writes safe.
 */
interface Elector {
  /** Joins the other servers, in a process that has just started. */
  void boot();

  /** The server has shut down its role under this leader, which may be itself. */
  void look(int lostLeader);

  /** As {@link #look}, but a new configuration has named the leader, which may be this server. */
  void appoint(int leader);

  /** The server has activated a configuration with other members. */
  void onMembersChanged();

  /** The server, having won, accepts learners. */
  default void onPortOpen() {}

  /** The server and its leader have completed their synchronisation. */
  default void onSynchronized(long epoch) {}

  /** The term in which the server's leader won, if the election has terms. */
  default long term() {
    return Reporter.NO_TERM;
  }

  void onMessage(int from, Message message);

  /** Its state while the server has no role. */
  String describe();
}
