package electsim.algorithms.zen;

/** Runs an action once: when the last of some events has come, or on being released before. */
final class Countdown {
  private final Runnable action;
  private int left;
  private boolean released;

  Countdown(int events, Runnable action) {
    this.action = action;
    this.left = events;
    if (events == 0) {
      release();
    }
  }

  void countDown() {
    if (--left == 0) {
      release();
    }
  }

  void release() {
    if (!released) {
      released = true;
      action.run();
    }
  }
}
