package electsim.core.engine.clock;

import java.util.Arrays;

/** Hands out deliveries and takes them back, so that an event allocates nothing. */
public abstract class DeliveryPool<D extends Delivery> {
  /** The most deliveries that may exist at once. A trial that needs more is capped. */
  static final int CAPACITY = 1 << 24;

  /** Thrown past {@link #CAPACITY}. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** How many events had run in the stretch that this cut short. */
    public long eventsBefore;
  }

  private Delivery[] slots = new Delivery[64];
  private int made;
  private int used;

  /** The slots that have been given back. Unlike a linked list, it can be read ahead. */
  private int[] free = new int[slots.length];

  private int freeCount;

  /** Takes every delivery back. */
  public final void reset() {
    used = 0;
    freeCount = 0;
  }

  Delivery inSlot(int slot) {
    return slots[slot];
  }

  public final void release(D delivery) {
    free[freeCount++] = delivery.slot;
  }

  /** Makes the delivery that lives in a slot. */
  protected abstract D make(int slot);

  @SuppressWarnings("unchecked") // Every slot was filled by make.
  protected final D take() {
    if (freeCount > 0) {
      return (D) slots[free[--freeCount]];
    }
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
      free = new int[slots.length];
    }
    slots[made] = make(made);
    made++;
  }
}
