package electsim.experiments.availability;

import electsim.core.model.Time;
import electsim.core.result.Downtime.Reason;
import electsim.scenarios.results.LongRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known so far of one case's long run, and which trials would tell most. */
final class Study {
  /** Both ends of the interval of the yearly downtime should be this near the estimate. */
  static final double PRECISION = 0.05;

  /** Coincidences are left unexplored once together they can add no more than this share. */
  private static final double UNEXPLORED_SHARE = 0.005;

  private static final int MOST_OPENED = 4;
  private static final int LEAST_TRIALS = Episodes.FOLDS;
  private static final double GROWTH = 0.25;

  /** So many trials of ordinary life come first, and are run whatever the time. */
  private static final int FIRST_TRIALS = 2;

  /** More trials for a stratum. */
  record Order(Study study, Stratum stratum, long count) {}

  final Rates rates;
  private final List<Stratum> strata = new ArrayList<>();

  /** Every coincidence that has no trials is one of these, or is reached from one. */
  private final List<Coincidence> frontier = new ArrayList<>();

  private long simulatedMs;
  private long rounds;
  private long stuckRounds;
  private long unsafeTrials;

  Study(Rates rates) {
    this.rates = rates;
    Coincidence calm = Coincidence.calm(rates.groups);
    strata.add(new Stratum(calm, rates));
    widen(calm);
  }

  private void widen(Coincidence explored) {
    for (Coincidence wider : explored.wider(rates.groups)) {
      if (rates.isCommon(wider)) {
        widen(wider);
      } else {
        frontier.add(wider);
      }
    }
  }

  /** The next trials; none once the downtime is known well enough. */
  List<Order> plan() {
    if (strata.get(0).trials() == 0) {
      return List.of(new Order(this, strata.get(0), FIRST_TRIALS));
    }
    if (isPrecise()) {
      return List.of();
    }
    Sum total = downNanos(null);
    for (int i = 0; i < MOST_OPENED && unexploredNanos() > UNEXPLORED_SHARE * total.value(); i++) {
      Coincidence likeliest =
          Collections.max(frontier, Comparator.comparingDouble(each -> each.bound(rates.groups)));
      frontier.remove(likeliest);
      strata.add(new Stratum(likeliest, rates));
      widen(likeliest);
    }
    List<Stratum> wanted = strata.stream().filter(each -> each.trials() < LEAST_TRIALS).toList();
    if (wanted.isEmpty()) {
      double best = strata.stream().mapToDouble(each -> worth(each, total)).max().orElseThrow();
      wanted = strata.stream().filter(each -> worth(each, total) >= best / 2).toList();
    }
    return wanted.stream()
        .map(each -> new Order(this, each, Math.max(LEAST_TRIALS, (long) (GROWTH * each.trials()))))
        .toList();
  }

  /** About how much of the interval would go, for each event spent on further trials. */
  private static double worth(Stratum stratum, Sum total) {
    Sum part = stratum.downNanos(null);
    double spread = Math.sqrt(total.variance() + total.phantom() * total.phantom());
    double doubt = part.variance() + part.phantom() * part.phantom();
    return (doubt / Math.max(1, spread) + part.phantom()) / (stratum.events() + stratum.trials());
  }

  void add(Stratum stratum, Sample sample) {
    Calm.requireUncapped(rates.subject, sample.cap);
    stratum.add(sample);
    simulatedMs += sample.simulatedNanos / Time.MILLISECOND;
    if (stratum.kind.isCalm()) {
      rounds += sample.rounds;
      stuckRounds += sample.stuckRounds;
    }
    unsafeTrials += sample.unsafe ? 1 : 0;
  }

  private boolean isPrecise() {
    Sum total = downNanos(null);
    return strata.stream().allMatch(each -> each.trials() >= LEAST_TRIALS)
        && total.high() <= (1 + PRECISION) * total.value()
        && total.low() >= (1 - PRECISION) * total.value();
  }

  private double unexploredNanos() {
    return frontier.stream().mapToDouble(each -> each.bound(rates.groups)).sum() * Time.LIMIT;
  }

  /** In a year, for one reason or, given null, for all. */
  Sum downNanos(@Nullable Reason reason) {
    return strata.stream()
        .map(each -> each.downNanos(reason))
        .reduce(new Sum(0, 0, 0, unexploredNanos()), Sum::plus);
  }

  Sum outages(@Nullable Reason reason) {
    double unexplored =
        frontier.stream().mapToDouble(each -> Stratum.timesPerYear(each, rates)).sum();
    return strata.stream()
        .map(each -> each.outages(reason))
        .reduce(new Sum(0, 0, 0, unexplored), Sum::plus);
  }

  /** By all folds of the trials but one; -1 leaves none out. */
  Year year(int leftOut) {
    Year year = new Year();
    strata.forEach(each -> each.episodes().addTo(year, leftOut));
    return year;
  }

  LongRun.Work work() {
    return new LongRun.Work(
        isPrecise(),
        strata.stream().mapToLong(Stratum::trials).sum(),
        strata.size() - 1,
        strata.stream().mapToLong(Stratum::events).sum(),
        simulatedMs,
        unsafeTrials,
        rounds,
        stuckRounds);
  }
}
