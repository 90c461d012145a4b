package electsim.algorithms.raft;

/**
 * What waits while a node syncs its log. Every message waits for a term or a vote to be synced.
 *
 * @param blocksLoop whether the node's main loop waits, and with it all that is given to {@link
 *     Storage#whenFree}
 * @param holdsMessages whether nothing leaves the node meanwhile, heartbeats included
 * @param syncsFirst whether a leader syncs an entry before it sends it to anyone
 */
public record DiskUse(boolean blocksLoop, boolean holdsMessages, boolean syncsFirst) {}
