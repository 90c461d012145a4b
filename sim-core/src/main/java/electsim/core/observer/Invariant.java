package electsim.core.observer;

import electsim.core.api.Log;

/** One rule of safety. It is told what happens, and tells {@link Safety} when it is broken. */
interface Invariant {
  /** Forgets the last trial. */
  void reset();

  default void onWin(Belief winner) {}

  /** A leader has begun to serve, or is left as the only one. */
  default void onServing(Belief leader) {}

  default void onServingCount(int leaders, long nowNanos) {}

  /** A client has been told that the last write of this log succeeded. */
  default void onAcknowledged(Log write) {}

  default void onApplied(Belief node, Log committed) {}

  default void onEnd(long nowNanos) {}
}
