package electsim.core.model;

/** Names some nodes for a fault to hit. A list of targets names all of their nodes. */
public sealed interface Target {
  /** One node, whatever its state. */
  record Id(int id) implements Target {}

  /** The nodes of a site. */
  record Site(String name) implements Target {}

  /** Chooses anew each time that the fault begins. A random word never picks a node twice. */
  enum Word implements Target {
    LEADER,
    /** A random voter other than the leader. */
    FOLLOWER,
    /** Every voter other than the leader. */
    FOLLOWERS,
    RANDOM,
    ALL,
    /** Every node gets a copy of the fault, in which this word stands for that node. */
    EACH
  }
}
