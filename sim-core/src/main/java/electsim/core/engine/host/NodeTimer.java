package electsim.core.engine.host;

import electsim.core.api.Timer;
import electsim.core.engine.clock.Alarm;

/** A node's timer. If it expires while the node is busy or paused, it waits its turn. */
final class NodeTimer extends Alarm implements Timer {
  // None is final: on ARM, a constructor that sets a final field ends with a memory barrier.
  private NodeProcess process;
  private NodeClock clock;
  private int incarnation;
  private String name;
  private Runnable onExpiry;
  private boolean running;

  NodeTimer(NodeProcess process, NodeClock clock, String name, Runnable onExpiry) {
    this.process = process;
    this.clock = clock;
    this.incarnation = process.incarnation();
    this.name = name;
    this.onExpiry = onExpiry;
  }

  @Override
  public void start(long delayNanos) {
    running = true;
    clock.setAfter(this, delayNanos);
  }

  @Override
  public void cancel() {
    running = false;
    silence();
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  protected void ring() {
    if (incarnation != process.incarnation()) {
      return;
    }
    if (process.isIdle()) {
      process.enterHandler();
      expire();
      process.leaveHandler();
      return;
    }
    long setting = lastSetting();
    process.post(
        () -> {
          if (running && !isSet() && lastSetting() == setting) {
            expire();
          }
        });
  }

  private void expire() {
    running = false;
    process.traceExpiry(name);
    onExpiry.run();
  }
}
