package electsim.core.model;

/**
 * Draws from a smooth distribution by interpolating between its quantiles, which is several times
 * as quick as computing one. The tails are too steep for that, and are computed exactly.
 */
final class QuantileTable {
  private static final int CELL_BITS = 10;
  private static final int CELLS = 1 << CELL_BITS;
  private static final int TAIL_CELLS = 8;

  private final Distribution distribution;
  private final long[] nanos = new long[CELLS];

  QuantileTable(Distribution distribution) {
    this.distribution = distribution;
    for (int cell = 1; cell < CELLS; cell++) {
      nanos[cell] = distribution.quantileNanos((double) cell / CELLS);
    }
  }

  /** The top bits of a random number choose the cell, and the rest a point within it. */
  long sample(Rng rng) {
    long bits = rng.nextLong();
    int cell = (int) (bits >>> (Long.SIZE - CELL_BITS));
    if (cell < TAIL_CELLS || cell >= CELLS - TAIL_CELLS) {
      return distribution.quantileNanos(Rng.toDouble(bits));
    }
    long width = nanos[cell + 1] - nanos[cell];
    return nanos[cell] + Math.multiplyHigh(bits << CELL_BITS >>> 1, width << 1);
  }
}
