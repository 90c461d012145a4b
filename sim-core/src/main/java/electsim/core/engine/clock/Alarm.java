package electsim.core.engine.clock;

import org.jspecify.annotations.Nullable;

/** An event that can be set again and again. {@link AlarmHeap} owns its fields. */
public abstract class Alarm {
  static final long OFF = -1;

  long dueNanos;

  /** Breaks ties in time, and tells one setting from the next. */
  long order = OFF;

  // Where the heap has it filed. That may be earlier than it is due.
  long filedNanos;
  long filedOrder;
  int position = -1;

  protected abstract void ring();

  /** What will make this alarm pointless when it rings; null if nothing will. */
  protected @Nullable Expiry expiry() {
    return null;
  }

  public final boolean isSet() {
    return order != OFF;
  }

  /** While it rings and until it is set again, a number that tells this setting from all others. */
  protected final long lastSetting() {
    return filedOrder;
  }

  public final void silence() {
    order = OFF;
  }

  public static Alarm of(Runnable action) {
    return new Alarm() {
      @Override
      protected void ring() {
        action.run();
      }
    };
  }
}
