package electsim.experiments.availability;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stratum's episodes by length, kept in folds of trials so that one fold can be left out. */
final class Episodes {
  static final int FOLDS = 8;
  private static final int BUCKETS_PER_E = 32;

  private static final class Fold {
    /** By bucket of length: the episodes a year, and their downtime. */
    final Map<Long, double[]> buckets = new TreeMap<>();

    double plannedNanos;
    long trials;
  }

  private final List<Fold> folds = Stream.generate(Fold::new).limit(FOLDS).toList();
  private long trials;

  void add(Sample sample) {
    Fold fold = folds.get((int) (trials++ % FOLDS));
    fold.trials++;
    fold.plannedNanos += sample.plannedNanos;
    for (Sample.Episode episode : sample.episodes) {
      long bucket = Math.round(BUCKETS_PER_E * StrictMath.log(episode.nanos()));
      double[] sums = fold.buckets.computeIfAbsent(bucket, any -> new double[2]);
      sums[0] += episode.timesPerYear();
      sums[1] += episode.timesPerYear() * episode.nanos();
    }
  }

  /** Adds its part of a year, by all folds but one; -1 leaves none out. */
  void addTo(Year year, int leftOut) {
    List<Fold> kept =
        IntStream.range(0, FOLDS).filter(fold -> fold != leftOut).mapToObj(folds::get).toList();
    long count = Math.max(1, kept.stream().mapToLong(fold -> fold.trials).sum());
    for (Fold fold : kept) {
      year.addPlanned(fold.plannedNanos / count);
      fold.buckets.values().forEach(sums -> year.add(sums[1] / sums[0], sums[0] / count));
    }
  }
}
