package electsim.core.api;

/**
 * A node's durable state, as one immutable value. A killed process keeps what it wrote; a crashed
 * host keeps only what was synced. One fsync runs at a time, and the next covers all that was
 * written meanwhile, so group commit needs no code in a protocol.
 */
public interface Disk<S> {
  /** The last value written that has survived. */
  S read();

  void write(S state);

  /** Writes a state that takes no time to become durable, to construct a start. */
  void preload(S state);

  /**
   * Syncs, and holds back whatever this node sends from now on until that is done: "store the vote,
   * then reply". The node goes on handling events, and its reports are not held.
   */
  void sync();

  /**
   * Syncs in the background, holding nothing back. The action runs later, never within the call.
   */
  void sync(Runnable whenDurable);
}
