package electsim.experiments.availability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One year's downtime: some that is planned, and episodes that come independently, at rates. */
final class Year {
  private static final int STEPS = 600;

  private final List<Sample.Episode> episodes = new ArrayList<>();
  private double plannedNanos;

  void addPlanned(double nanos) {
    plannedNanos += nanos;
  }

  void add(double nanos, double timesPerYear) {
    episodes.add(new Sample.Episode(nanos, timesPerYear));
  }

  double longestEpisodeNanos() {
    return episodes.stream().mapToDouble(Sample.Episode::nanos).max().orElse(0);
  }

  /** The chance that it is above a limit, with all rates multiplied by a factor. */
  double chanceAbove(double limitNanos, double factor) {
    double stepNanos = (limitNanos - factor * plannedNanos) / (STEPS + 0.5);
    if (stepNanos <= 0) {
      return 1;
    }
    // An episode is shared between the two nearest whole numbers of steps, which keeps the mean.
    double[] rates = new double[STEPS + 2];
    for (Sample.Episode episode : episodes) {
      double steps = Math.min(STEPS + 1, episode.nanos() / stepNanos);
      int below = Math.min(STEPS, (int) steps);
      rates[below] += factor * episode.timesPerYear() * (below + 1 - steps);
      rates[below + 1] += factor * episode.timesPerYear() * (steps - below);
    }
    double tooLong = -StrictMath.expm1(-rates[STEPS + 1]);
    return tooLong + (1 - tooLong) * chanceThatTheyAddUp(rates);
  }

  /** Panjer's recursion gives the chance of each total of a Poisson number of episodes. */
  private static double chanceThatTheyAddUp(double[] rates) {
    double[] chances = new double[STEPS + 1];
    chances[0] = StrictMath.exp(-Arrays.stream(rates, 1, STEPS + 1).sum());
    for (int total = 1; total <= STEPS; total++) {
      for (int last = 1; last <= total; last++) {
        chances[total] += last * rates[last] * chances[total - last] / total;
      }
    }
    double above = 1 - Arrays.stream(chances).sum();
    return above < 1e-12 ? 0 : above; // The rest is rounding.
  }
}
