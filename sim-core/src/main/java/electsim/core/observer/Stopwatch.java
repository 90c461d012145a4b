package electsim.core.observer;

/** Adds up the time for which something is so. */
final class Stopwatch {
  private boolean on;

  /** The times at which it went off, less those at which it went on. */
  private long balanceNanos;

  void set(boolean isOn, long nowNanos) {
    if (isOn != on) {
      balanceNanos += isOn ? -nowNanos : nowNanos;
      on = isOn;
    }
  }

  /** Forgets all that came before time zero, which is now. */
  void zero() {
    balanceNanos = 0;
  }

  long read(long nowNanos) {
    return on ? balanceNanos + nowNanos : balanceNanos;
  }
}
