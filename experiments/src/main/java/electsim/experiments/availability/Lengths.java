package electsim.experiments.availability;

import electsim.core.model.Distribution;
import electsim.core.model.Rng;
import java.util.Arrays;

/** A distribution of times as the long run sees it. Times are nanoseconds. */
final class Lengths {
  private static final int EVEN_CELLS = 1024;

  /** The last eighth is cut ever finer, since a heavy tail keeps much of its time there. */
  private static final int TAIL_CELLS = 2048;

  private static final double TAIL_SHRINKAGE = 0.988;

  private final Distribution distribution;
  private final long extraNanos;

  /** Shares of the draws, which divide them into cells. */
  private final double[] edges = new double[EVEN_CELLS + TAIL_CELLS + 1];

  /** How much of the mean the cells up to each contribute. */
  private final double[] sums = new double[EVEN_CELLS + TAIL_CELLS];

  /** The draws of a distribution, each with a fixed time added. */
  Lengths(Distribution distribution, long extraNanos) {
    this.distribution = distribution;
    this.extraNanos = extraNanos;
    double sum = 0;
    for (int cell = 0; cell < sums.length; cell++) {
      edges[cell + 1] =
          cell < EVEN_CELLS
              ? 0.875 * (cell + 1) / EVEN_CELLS
              : 1 - (1 - edges[cell]) * TAIL_SHRINKAGE;
      sum += (edges[cell + 1] - edges[cell]) * quantile((edges[cell] + edges[cell + 1]) / 2);
      sums[cell] = sum;
    }
  }

  double mean() {
    return sums[sums.length - 1];
  }

  double draw(Rng rng) {
    return quantile(rng.nextDouble());
  }

  /** The one that covers a random moment: a draw is met in proportion to its length. */
  double drawCovering(Rng rng) {
    return covering(rng.nextDouble(), rng.nextDouble());
  }

  /** A length such that longer ones cover a thousandth of all the time covered. */
  double longest() {
    return covering(0.999, 1);
  }

  private double covering(double share, double withinCell) {
    int found = Arrays.binarySearch(sums, share * mean());
    int cell = found >= 0 ? found : -found - 1;
    return quantile(edges[cell] + withinCell * (edges[cell + 1] - edges[cell]));
  }

  /** A trial's draws stop at a year, which would make a rare failure more frequent than it is. */
  private double quantile(double share) {
    return extraNanos
        + (distribution instanceof Distribution.Exponential exponential
            ? -exponential.meanNanos() * StrictMath.log1p(-share)
            : (double) distribution.quantileNanos(share));
  }
}
