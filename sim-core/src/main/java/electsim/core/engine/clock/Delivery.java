package electsim.core.engine.clock;

import org.jspecify.annotations.Nullable;

/** An event that happens once and cannot be called off, such as a packet's arrival. */
public abstract class Delivery {
  /** Its place in its pool. */
  final int slot;

  long dueNanos;

  /** Breaks ties in time. */
  long order;

  @Nullable Delivery following;

  protected Delivery(int slot) {
    this.slot = slot;
  }

  protected abstract void arrive();

  /** Reads the memory that its arrival will need. The number means nothing. */
  protected int prefetch() {
    return 0;
  }
}
