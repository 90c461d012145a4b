package electsim.importer.measured;

import static java.util.stream.Collectors.joining;

import electsim.core.model.Time;
import electsim.importer.cluster.Piece;
import electsim.importer.wrapping.Warnings;
import electsim.scenarios.input.BadInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** Makes a network's {@code latency} and {@code loss} from runs of ping. */
public final class Latency {
  /** With fewer replies than this, the samples themselves would have no 99th percentile. */
  private static final int ENOUGH_REPLIES = 100;

  /** No round trip by cable is longer. */
  static final long MOST_ON_EARTH = 600 * Time.MILLISECOND;

  private static final int BINS_PER_E_FOLD = 4;
  private static final double NORMAL_P99 = 2.3263;

  private Latency() {}

  /** {@code nearestSitesMs} is the shortest round trip that {@code rtt} adds, if there is one. */
  public static List<Piece> fields(
      List<Ping> given, OptionalDouble nearestSitesMs, Warnings warnings) {
    if (given.isEmpty()) {
      return List.of(
          lognormal(0.25, 1, Piece.assumed("a LAN, one way; give ping output to measure it")),
          Piece.value("loss", 0, Piece.assumed("none")));
    }
    List<Ping> runs = new ArrayList<>();
    for (Ping run : given) {
      if (Time.millis(run.mean()) > MOST_ON_EARTH) {
        warnings.add(
            run.source()
                + " shows round trips of "
                + Piece.time(run.mean())
                + ", which is implausible between the members of a cluster");
      }
      boolean betweenSites = run.mean() >= nearestSitesMs.orElse(Double.POSITIVE_INFINITY) / 2;
      if (betweenSites) {
        warnings.add(
            run.source()
                + " looks like a ping between sites, whose distance the table gives, so"
                + " only its jitter and loss are taken");
      }
      runs.add(betweenSites ? run.aboveMinimum() : run);
    }
    if (nearestSitesMs.isEmpty()) {
      requireOneDistance(runs);
    }
    String source = runs.stream().map(Ping::source).distinct().collect(joining(", "));
    return List.of(latency(runs, source, warnings), loss(runs, source));
  }

  /** Pooling near and far hosts would turn a fixed distance into enormous jitter. */
  private static void requireOneDistance(List<Ping> runs) {
    Ping near = runs.stream().min(Comparator.comparingDouble(Ping::min)).orElseThrow();
    Ping far = runs.stream().max(Comparator.comparingDouble(Ping::min)).orElseThrow();
    if (far.min() > 2 * near.min() + 1) {
      throw new BadInput(
          "the pings are of different distances, %s in %s and %s in %s; put those in a round-trip table, and place the members with --site"
              .formatted(
                  Piece.time(near.min()), near.source(), Piece.time(far.min()), far.source()));
    }
  }

  private static Piece latency(List<Ping> runs, String source, Warnings warnings) {
    List<Double> replies = runs.stream().flatMap(run -> run.replies().stream()).toList();
    if (replies.size() >= ENOUGH_REPLIES && runs.stream().noneMatch(r -> r.replies().isEmpty())) {
      return empirical(
          replies, Piece.read(source) + ": half of each of " + replies.size() + " round trips");
    }
    warnings.add(
        "fewer than "
            + ENOUGH_REPLIES
            + " ping replies are listed, so the tail of the latency is a"
            + " guess; the whole output of ping -c 1000 shows it");
    double count = runs.stream().mapToDouble(Latency::weight).sum();
    double mean = runs.stream().mapToDouble(run -> weight(run) * run.mean()).sum() / count;
    double variance =
        runs.stream()
                .mapToDouble(run -> weight(run) * (square(run.sd()) + square(run.mean() - mean)))
                .sum()
            / count;
    String read =
        Piece.read(source)
            + ": half of a round trip of "
            + Piece.time(mean)
            + " +- "
            + Piece.time(StrictMath.sqrt(variance));
    if (mean == 0 || variance == 0) {
      return Piece.value("latency", Piece.time(mean / 2), read);
    }
    // The lognormal that has this mean and variance.
    double logVariance = StrictMath.log1p(variance / square(mean));
    double median = mean / 2 / StrictMath.exp(logVariance / 2);
    double p99 = median * StrictMath.exp(NORMAL_P99 * StrictMath.sqrt(logVariance));
    return lognormal(median, p99, read + "; " + Piece.assumed("its shape"));
  }

  private static double weight(Ping run) {
    return (double) Math.max(1, run.received());
  }

  private static double square(double x) {
    return x * x;
  }

  private static Piece lognormal(double medianMs, double p99Ms, String comment) {
    return Piece.inline(
        "latency",
        List.of(
            Piece.value("type", "lognormal"),
            Piece.value("median", Piece.time(medianMs)),
            Piece.value("p99", Piece.time(p99Ms))),
        comment);
  }

  private static Piece empirical(List<Double> roundTrips, String comment) {
    // Bins that widen with the excess over the least time keep the list short and the tail intact.
    double least = Collections.min(roundTrips);
    double unit = Math.max(least / 20, 0.01);
    Map<Integer, DoubleSummaryStatistics> bins = new TreeMap<>();
    for (double roundTrip : roundTrips) {
      int bin = (int) (BINS_PER_E_FOLD * StrictMath.log1p((roundTrip - least) / unit));
      bins.computeIfAbsent(bin, empty -> new DoubleSummaryStatistics()).accept(roundTrip / 2);
    }
    Map<Long, Long> counts = new TreeMap<>();
    for (DoubleSummaryStatistics bin : bins.values()) {
      counts.merge(
          Math.round(bin.getAverage() * 1000) * Time.MICROSECOND, bin.getCount(), Long::sum);
    }
    return Piece.empirical("latency", counts, comment);
  }

  private static Piece loss(List<Ping> runs, String source) {
    List<Ping> counted = runs.stream().filter(run -> run.sent() > 0).toList();
    long sent = counted.stream().mapToLong(Ping::sent).sum();
    long received = counted.stream().mapToLong(Ping::received).sum();
    if (sent == 0) {
      return Piece.value(
          "loss", 0, Piece.assumed("none, since ping's count of packets is missing"));
    }
    // A reply needs two packets to get through.
    double oneWay = 1 - StrictMath.sqrt((double) received / sent);
    return Piece.value(
        "loss",
        Piece.rounded(oneWay),
        Piece.read(source)
            + ": "
            + (sent - received)
            + " of "
            + sent
            + " round trips lost; this is one way");
  }
}
