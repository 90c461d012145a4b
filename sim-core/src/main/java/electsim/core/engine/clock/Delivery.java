package electsim.core.engine.clock;

/** An event that happens once and cannot be called off, such as a packet's arrival. */
public abstract class Delivery {
  /** Its place in its pool. */
  final int slot;

  long dueNanos;

  /** Breaks ties in time. */
  long order;

  Delivery following = this;

  protected Delivery(int slot) {
    this.slot = slot;
  }

  protected abstract void arrive();

  /** Rings the alarm that it has carried, unless that has been silenced or set again meanwhile. */
  protected final void ring(Alarm alarm) {
    if (alarm.order == order) {
      alarm.silence();
      alarm.ring();
    }
  }

  /** Reads the memory that its arrival will need. The number means nothing. */
  protected int prefetch() {
    return 0;
  }
}
