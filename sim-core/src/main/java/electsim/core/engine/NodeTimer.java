package electsim.core.engine;

import electsim.core.api.Timer;

/** A node's timer. If it expires while the node is busy or paused, it waits its turn. */
final class NodeTimer extends Alarm implements Timer {
  private final Machine machine;
  private final int incarnation;
  private final String name;
  private final Runnable onExpiry;
  private boolean running;

  NodeTimer(Machine machine, String name, Runnable onExpiry) {
    this.machine = machine;
    this.incarnation = machine.process.incarnation();
    this.name = name;
    this.onExpiry = onExpiry;
  }

  @Override
  public void start(long delayNanos) {
    running = true;
    machine.world.queue.setAfter(this, machine.realNanos(delayNanos));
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
  void ring() {
    NodeProcess process = machine.process;
    if (incarnation != process.incarnation()) {
      return;
    }
    if (process.isIdle()) {
      expiring();
      process.run(onExpiry);
      return;
    }
    long setting = filedOrder;
    process.post(
        () -> {
          if (running && order == OFF && filedOrder == setting) {
            expiring();
            onExpiry.run();
          }
        });
  }

  private void expiring() {
    running = false;
    if (machine.world.tracer != null) {
      machine.world.tracer.expired(machine, name);
    }
  }
}
