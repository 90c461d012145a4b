package electsim.core.api;

/**
 * A node's durable state, as one immutable value. A killed process keeps all that it wrote, but a
 * crashed host keeps only what was synced. One sync runs at a time, and the next covers all that
 * was written meanwhile, so a protocol needs no code of its own to group its writes.
 *
 * @param <S> the protocol's own record of all that it stores
 */
public interface Disk<S> {
  /** The last value written, unless a crash has lost it; the blank value if there is none. */
  S read();

  /** Replaces the stored value. That takes no time, and is durable only after a sync. */
  void write(S state);

  /** Writes a value that is durable at once. It is for {@link Protocol#settled}. */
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
