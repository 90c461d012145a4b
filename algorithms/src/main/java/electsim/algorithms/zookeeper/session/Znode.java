package electsim.algorithms.zookeeper.session;

/**
 * What a read tells of a node.
 *
 * @param owner the session whose ephemeral node it is, if any
 */
record Znode(long modifiedZxid, long owner) {}
