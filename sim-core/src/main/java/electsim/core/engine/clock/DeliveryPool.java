package electsim.core.engine.clock;

import java.util.Arrays;

/** Keeps deliveries from trial to trial, so that an event allocates nothing. */
public abstract class DeliveryPool<D extends Delivery> {
  /** The most deliveries that may exist at once. A trial that needs more is capped. */
  static final int CAPACITY = 1 << 24;

  /** Thrown past {@link #CAPACITY}. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private Delivery[] slots = new Delivery[64];
  private int made;
  private int used;

  /** Takes every delivery back. */
  public void reset() {
    used = 0;
  }

  Delivery inSlot(int slot) {
    return slots[slot];
  }

  /** Makes the delivery that lives in a slot. */
  protected abstract D make(int slot);

  @SuppressWarnings("unchecked") // Every slot was filled by make.
  protected final D takeUnused() {
    if (used == made) {
      grow();
    }
    return (D) slots[used++];
  }

  private void grow() {
    if (made == CAPACITY) {
      throw new Exhausted();
    }
    if (made == slots.length) {
      slots = Arrays.copyOf(slots, 2 * made);
    }
    slots[made] = make(made);
    made++;
  }
}
