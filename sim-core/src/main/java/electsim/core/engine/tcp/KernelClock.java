package electsim.core.engine.tcp;

import electsim.core.model.Time;

/**
 * When a kernel's timers really ring. Linux counts in ticks, and files a timer that is further off
 * in a coarser slot of its wheel, so that it is up to an eighth late. That is why a lone segment
 * goes again after 0.21, 0.42, 0.84, 1.66, 3.33 and 6.7 s, and a SYN after 1.02 s.
 *
 * @param phaseNanos for how long the kernel had been ticking at time zero
 */
public record KernelClock(long phaseNanos) {
  /** HZ is 250 in Debian's and Ubuntu's kernels. */
  private static final long TICK_NANOS = Time.millis(4);

  private static final int SLOTS = 63;
  private static final int COARSENING = 8;

  /** When a timer rings that is set at {@code nowNanos}. */
  public long ringsAt(long nowNanos, long delayNanos) {
    long waitNanos = wholeTicks(Math.max(1, delayNanos));
    long slotNanos = TICK_NANOS;
    while (waitNanos >= SLOTS * slotNanos) {
      slotNanos *= COARSENING;
    }
    long slot = Math.floorDiv(phaseNanos + nowNanos + waitNanos, slotNanos);
    return (slot + 1) * slotNanos - phaseNanos;
  }

  static long wholeTicks(long nanos) {
    return (nanos + TICK_NANOS - 1) / TICK_NANOS * TICK_NANOS;
  }
}
