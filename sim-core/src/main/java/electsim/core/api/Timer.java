package electsim.core.api;

/** A one-shot timer on a node's own clock. Starting it again is cheap. It dies with its process. */
public interface Timer {
  /** Starts it, in place of any earlier start. */
  void start(long delayNanos);

  /** Stops it, even if it has expired and is waiting for a busy or paused node. */
  void cancel();

  /** Whether it has been started, and neither cancelled nor handled. */
  boolean isRunning();
}
