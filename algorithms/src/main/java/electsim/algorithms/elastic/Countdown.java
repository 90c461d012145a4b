package electsim.algorithms.elastic;

/** Runs an action when the last of some events has come. */
public final class Countdown {
  private final Runnable action;
  private int left;

  public Countdown(int events, Runnable action) {
    this.action = action;
    this.left = events;
    if (events == 0) {
      action.run();
    }
  }

  public void countDown() {
    if (--left == 0) {
      action.run();
    }
  }
}
